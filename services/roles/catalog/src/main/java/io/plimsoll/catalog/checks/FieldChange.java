package io.plimsoll.catalog.checks;

import io.plimsoll.catalog.database.JsonDocuments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field's old and new value. A null is no value.
 *
 * @param field its path, such as {@code properties.fail.min}
 */
public record FieldChange(String field, @Nullable Object from, @Nullable Object to) {
  /** Of each field that is no object itself, at any depth. */
  public static List<FieldChange> between(Map<?, ?> before, Map<?, ?> after) {
    Map<String, @Nullable Object> old = flattened("", before, new LinkedHashMap<>());
    Map<String, @Nullable Object> current = flattened("", after, new LinkedHashMap<>());
    return Stream.concat(current.keySet().stream(), old.keySet().stream())
        .distinct()
        .filter(field -> differ(old.get(field), current.get(field)))
        .map(field -> new FieldChange(field, old.get(field), current.get(field)))
        .toList();
  }

  /** A number's Java type depends on whether it came from a file or the database. */
  private static boolean differ(@Nullable Object one, @Nullable Object other) {
    return !Objects.equals(one, other)
        && (one == null
            || other == null
            || !JsonDocuments.write(one).equals(JsonDocuments.write(other)));
  }

  private static Map<String, @Nullable Object> flattened(
      String prefix, Map<?, ?> fields, Map<String, @Nullable Object> flat) {
    fields.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> inner) {
            flattened(prefix + name + ".", inner, flat);
          } else {
            flat.put(prefix + name, value);
          }
        });
    return flat;
  }
}
