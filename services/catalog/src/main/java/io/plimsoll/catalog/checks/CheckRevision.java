package io.plimsoll.catalog.checks;

import io.plimsoll.core.checks.Revision;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who changed what in a check, and when. The first revision changes every field from nothing. */
public record CheckRevision(long revision, String actor, Instant changedAt, List<Change> changes) {
  /** One field's old and new value. */
  public record Change(String field, @Nullable Object from, @Nullable Object to) {}

  static CheckRevision between(
      @Nullable CheckSpec before, CheckSpec after, Revision revision, String actor, Instant now) {
    return new CheckRevision(revision.number(), actor, now, changes(before, after));
  }

  static List<Change> changes(@Nullable CheckSpec before, CheckSpec after) {
    Map<String, Object> old = flattened(before == null ? Map.of() : before.toFields());
    Map<String, Object> current = flattened(after.toFields());
    return Stream.concat(current.keySet().stream(), old.keySet().stream())
        .distinct()
        .filter(field -> !Objects.equals(old.get(field), current.get(field)))
        .map(field -> new Change(field, old.get(field), current.get(field)))
        .toList();
  }

  /** This revision, as one that also makes an AI Managed check Authored. */
  CheckRevision convertingToAuthored() {
    return new CheckRevision(
        revision,
        actor,
        changedAt,
        Stream.concat(changes.stream(), Stream.of(new Change("ai_managed", true, false))).toList());
  }

  private static Map<String, Object> flattened(Map<String, Object> fields) {
    Map<String, Object> flat = new LinkedHashMap<>();
    fields.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> inner) {
            inner.forEach((key, innerValue) -> flat.put(name + "." + key, innerValue));
          } else {
            flat.put(name, value);
          }
        });
    return flat;
  }
}
