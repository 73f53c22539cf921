package io.plimsoll.checkfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.checkfile.yaml.LocatableException;
import io.plimsoll.checkfile.yaml.YamlReader;
import io.plimsoll.checkfile.yaml.YamlWriter;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.UnquotedScalar;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@link FileFormat} on one line, as it is typed on the command line or in the console. */
public final class FileFormatText {
  private FileFormatText() {}

  /** Takes its YAML, with or without the braces, or one entry such as {@code delimiter=;}. */
  public static Map<?, ?> read(String field, String text) {
    Matcher entry = Pattern.compile("(?s)(\\w+)=(.*)").matcher(text);
    String yaml = text.strip();
    if (entry.matches()) {
      if (!entry.group(1).matches("columns|nulls")) {
        return Map.of(entry.group(1), new UnquotedScalar(entry.group(2)));
      }
      List<String> items = List.of(entry.group(2).split(",", -1));
      return Map.of(entry.group(1), entry.group(2).isEmpty() ? List.of() : items);
    }
    try {
      byte[] braced = (yaml.startsWith("{") ? yaml : "{" + yaml + "}").getBytes(UTF_8);
      return (Map<?, ?>) YamlReader.readAll(braced).get(0).root().raw();
    } catch (InvalidInputException | LocatableException e) {
      throw new InvalidInputException(
          field, "must be like {encoding: windows-1252, delimiter: \";\"}. " + e.getMessage());
    }
  }

  /** Empty if nothing is set. */
  public static String write(FileFormat format) {
    return format.isSet()
        ? YamlWriter.write(Map.of(FileFormat.SETTING, format.toFields())).split(": ", 2)[1].strip()
        : "";
  }
}
