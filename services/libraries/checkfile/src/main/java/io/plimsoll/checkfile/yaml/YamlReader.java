package io.plimsoll.checkfile.yaml;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UnquotedScalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Reads YAML into lists, maps and text, and builds no objects from tags. It counts as it goes, with
 * an alias as all that it stands for: the library's own tree of a 16 MiB body can take gigabytes
 * before anything could refuse it.
 */
public final class YamlReader {
  private static final int MAX_NODES = 1_000_000;
  private static final int MAX_CHARACTERS = 32 * 1024 * 1024;
  private static final int MAX_DEPTH = 16;
  private static final Resolver RESOLVER = new Resolver();

  /** A value, and what each alias of it adds. */
  private record Anchored(@Nullable Object value, long nodes, long characters, int height) {
    /** One that is still being read, so that an alias within it would never end. */
    static final Anchored OPEN = new Anchored(null, 0, 0, MAX_DEPTH + 1);
  }

  private final YamlEvents events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private final IdentityHashMap<Object, int[]> lines = new IdentityHashMap<>();
  private long nodes;
  private long characters;
  private int deepest;

  private YamlReader(byte[] body) {
    this.events = new YamlEvents(body);
  }

  /** Reads every document of a body that is not empty. */
  public static List<YamlDocument> readAll(byte[] body) {
    return new YamlReader(body).documents();
  }

  private List<YamlDocument> documents() {
    List<YamlDocument> documents = new ArrayList<>();
    for (Event event = events.next(); !event.is(Event.ID.StreamEnd); event = events.next()) {
      if (event instanceof NodeEvent node) {
        int line = events.line();
        Optional.ofNullable(valueOf(node, 0))
            .ifPresent(root -> documents.add(new YamlDocument(root, line, lines)));
        anchors.clear();
      }
    }
    return documents;
  }

  private @Nullable Object valueOf(NodeEvent event, int depth) {
    String anchor = event.getAnchor();
    if (event instanceof AliasEvent) {
      Anchored known = anchors.get(anchor);
      if (known == null) {
        throw events.invalid(
            "found undefined alias " + Text.shortened(anchor) + YamlEvents.STAR_HINT);
      }
      count(known.nodes(), known.characters(), depth + known.height());
      return known.value();
    }
    if (anchor == null) {
      return unanchored(event, depth);
    }
    anchors.put(anchor, Anchored.OPEN);
    long nodesBefore = nodes;
    long charactersBefore = characters;
    int deepestBefore = deepest;
    deepest = depth;
    Object value = unanchored(event, depth);
    anchors.put(
        anchor,
        new Anchored(value, nodes - nodesBefore, characters - charactersBefore, deepest - depth));
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private @Nullable Object unanchored(NodeEvent event, int depth) {
    if (event instanceof ScalarEvent scalar) {
      count(1, scalar.getValue().length(), depth);
      if (is(Tag.NULL, scalar)) {
        return null;
      }
      return scalar.isPlain() ? new UnquotedScalar(scalar.getValue()) : scalar.getValue();
    }
    count(1, 0, depth);
    return event.is(Event.ID.SequenceStart) ? list(depth) : map(depth);
  }

  private Object list(int depth) {
    List<@Nullable Object> items = new ArrayList<>();
    IntStream.Builder itemLines = IntStream.builder();
    while (events.next() instanceof NodeEvent item) {
      itemLines.add(events.line());
      items.add(valueOf(item, depth + 1));
    }
    lines.put(items, itemLines.build().toArray());
    return items;
  }

  private Object map(int depth) {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>(2);
    IntStream.Builder keyLines = IntStream.builder();
    List<@Nullable Object> merged = new ArrayList<>();
    while (events.next() instanceof NodeEvent key) {
      Object read = valueOf(key, depth + 1);
      if (key instanceof ScalarEvent scalar && is(Tag.MERGE, scalar)) {
        Object source = valueOf((NodeEvent) events.next(), depth + 1);
        merged.addAll(source instanceof List<?> several ? several : Collections.singleton(source));
        continue;
      }
      Object name = key instanceof ScalarEvent scalar ? scalar.getValue() : textOf(read);
      if (name == null || entries.containsKey(name)) {
        throw events.invalid("a key is repeated, or is not text.");
      }
      keyLines.add(events.line());
      entries.put(name, valueOf((NodeEvent) events.next(), depth + 1));
    }
    merged.forEach(source -> merge(source, entries, keyLines));
    lines.put(entries, keyLines.build().toArray());
    return entries;
  }

  /** A map's own keys win, and then those of the first source. */
  private void merge(
      @Nullable Object source, Map<Object, @Nullable Object> entries, IntStream.Builder keyLines) {
    if (!(source instanceof Map<?, ?> others)) {
      throw events.invalid("<< must be given a mapping, or a list of them.");
    }
    int index = 0;
    for (Map.Entry<?, ?> other : others.entrySet()) {
      if (!entries.containsKey(other.getKey())) {
        entries.put(other.getKey(), other.getValue());
        keyLines.add(requireNonNull(lines.get(others))[index]);
      }
      index++;
    }
  }

  private void count(long moreNodes, long moreCharacters, int depth) {
    nodes += moreNodes;
    characters += moreCharacters;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw events.refusal("The YAML is nested too deeply: it may have 16 levels.");
    }
    if (nodes > MAX_NODES || characters > MAX_CHARACTERS) {
      throw events.refusal(
          "With its aliases written out, YAML may hold 1,000,000 keys and values, and 32 MiB of text. Apply it in parts.");
    }
  }

  private static @Nullable String textOf(@Nullable Object value) {
    if (value instanceof UnquotedScalar unquoted) {
      return unquoted.text();
    }
    return value instanceof String text ? text : null;
  }

  private static boolean is(Tag tag, ScalarEvent scalar) {
    return scalar.getTag() == null
        ? tag.equals(RESOLVER.resolve(NodeId.scalar, scalar.getValue(), scalar.isPlain()))
        : tag.getValue().equals(scalar.getTag());
  }
}
