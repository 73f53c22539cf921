package io.plimsoll.checkfile.yaml;

import io.plimsoll.core.containers.FileFormat;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Writes YAML in the manual's layout. It builds the nodes itself, so that no number is rounded or
 * tagged.
 */
public final class YamlWriter {
  private static final Set<String> ON_ONE_LINE =
      Set.of("properties", "additional_metadata", FileFormat.SETTING);

  /** Characters that YAML reads as a line break, or that would reorder what a terminal shows. */
  private static final Pattern NEEDS_ESCAPES =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n]]");

  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

  private YamlWriter() {}

  public static String write(Map<String, Object> file) {
    DumperOptions layout = new DumperOptions();
    layout.setIndicatorIndent(2);
    layout.setIndentWithIndicator(true);
    layout.setSplitLines(false);
    StringWriter text = new StringWriter();
    new Yaml(layout).serialize(nodeOf(file, false), text);
    // The library leaves these as they are. They stand in double quotes by now, where an escape
    // will do.
    return INVISIBLE
        .matcher(text.toString())
        .replaceAll(it -> "\\\\U%08X".formatted(it.group().codePointAt(0)));
  }

  private static Node nodeOf(@Nullable Object value, boolean inline) {
    if (value instanceof Map<?, ?> fields) {
      return new MappingNode(
          Tag.MAP,
          fields.entrySet().stream()
              .map(
                  it ->
                      new NodeTuple(
                          nodeOf(it.getKey(), true),
                          nodeOf(it.getValue(), inline || ON_ONE_LINE.contains(it.getKey()))))
              .toList(),
          inline ? DumperOptions.FlowStyle.FLOW : DumperOptions.FlowStyle.BLOCK);
    }
    if (value instanceof List<?> items) {
      boolean flat = inline || items.stream().noneMatch(Map.class::isInstance);
      return new SequenceNode(
          Tag.SEQ,
          items.stream().map(it -> nodeOf(it, flat)).toList(),
          flat ? DumperOptions.FlowStyle.FLOW : DumperOptions.FlowStyle.BLOCK);
    }
    if (value instanceof String text) {
      return new ScalarNode(Tag.STR, text, null, null, styleOf(text, inline));
    }
    String plain =
        value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    Tag tag =
        value == null
            ? Tag.NULL
            : value instanceof Boolean ? Tag.BOOL : plain.contains(".") ? Tag.FLOAT : Tag.INT;
    return new ScalarNode(tag, plain, null, null, DumperOptions.ScalarStyle.PLAIN);
  }

  /** The library adds quotes where a style cannot hold the text. */
  private static DumperOptions.ScalarStyle styleOf(String text, boolean inline) {
    if (NEEDS_ESCAPES.matcher(text).find() || (inline && text.contains("\n"))) {
      return DumperOptions.ScalarStyle.DOUBLE_QUOTED;
    }
    return text.contains("\n")
        ? DumperOptions.ScalarStyle.LITERAL
        : DumperOptions.ScalarStyle.PLAIN;
  }
}
