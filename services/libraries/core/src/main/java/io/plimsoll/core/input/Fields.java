package io.plimsoll.core.input;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The named values of one object in a JSON or YAML document. A null is the same as no value. */
public final class Fields {
  private final String path;
  private final Map<?, ?> entries;

  Fields(String path, Map<?, ?> entries) {
    this.path = path;
    this.entries = entries;
  }

  /** The top of a document. */
  public static Fields of(Map<?, ?> entries) {
    return new Fields("", entries);
  }

  /** Refuses every other field: one that is misspelt must not pass for one that was left out. */
  public Fields only(List<String> known) {
    for (Object key : entries.keySet()) {
      if (!known.contains(String.valueOf(key))) {
        throw invalid(
            Text.shortened(String.valueOf(key)),
            "is not a known field"
                + SpellingSuggestions.hint(String.valueOf(key), known)
                + "; the fields are "
                + String.join(", ", known));
      }
    }
    return this;
  }

  public Fields only(String... known) {
    return only(List.of(known));
  }

  /** Whether the field is there at all, even as a null, which in an edit clears it. */
  public boolean mentions(String name) {
    return entries.containsKey(name);
  }

  public List<String> names() {
    return entries.keySet().stream().map(String::valueOf).toList();
  }

  public Optional<DocumentValue> optional(String name) {
    return Optional.ofNullable(entries.get(name)).map(raw -> new DocumentValue(pathOf(name), raw));
  }

  public DocumentValue required(String name) {
    return optional(name).orElseThrow(() -> invalid(name, "is required"));
  }

  /** The items of a list that may be left out. */
  public List<DocumentValue> list(String name) {
    return optional(name).map(DocumentValue::list).orElse(List.of());
  }

  /** The items of a list that may be left out, or be written as its one item. */
  public List<DocumentValue> oneOrMore(String name) {
    return optional(name)
        .map(it -> it.raw() instanceof List<?> ? it.list() : List.of(it))
        .orElse(List.of());
  }

  /** A flag that is false when it is left out. */
  public boolean flag(String name) {
    return optional(name).map(DocumentValue::flag).orElse(false);
  }

  public boolean hasAny(String... names) {
    return Stream.of(names).anyMatch(name -> entries.get(name) != null);
  }

  public Fields with(String name, Object value) {
    return new Fields(path, merged(entries, Map.of(name, value)));
  }

  public Fields without(String... names) {
    Map<?, ?> kept = new LinkedHashMap<>(entries);
    List.of(names).forEach(kept::remove);
    return new Fields(path, kept);
  }

  /** These fields laid over {@code base}, as in a JSON merge patch. */
  public Fields over(Map<?, ?> base) {
    return new Fields(path, merged(base, entries));
  }

  /**
   * Runs a constructor that names fields by their own names, and gives its faults their full path.
   */
  public <T> T build(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (InvalidInputException e) {
      throw e.within(path);
    }
  }

  public InvalidInputException invalid(String name, String problem) {
    return new InvalidInputException(pathOf(name), problem);
  }

  private String pathOf(String name) {
    return path.isEmpty() ? name : path + "." + name;
  }

  private static Map<?, ?> merged(Map<?, ?> base, Map<?, ?> patch) {
    Map<Object, @Nullable Object> merged = new LinkedHashMap<>(base);
    patch.forEach(
        (key, value) ->
            merged.put(
                key,
                base.get(key) instanceof Map<?, ?> inner && value instanceof Map<?, ?> innerPatch
                    ? merged(inner, innerPatch)
                    : value));
    return merged;
  }
}
