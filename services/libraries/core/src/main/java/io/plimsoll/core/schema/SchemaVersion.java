package io.plimsoll.core.schema;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One entry of a container's schema history.
 *
 * @param number counts from 1
 * @param seenAt the time of the first reading that found it
 * @param changes how it differs from the one before, in clauses that follow the table's name
 */
public record SchemaVersion(long number, Instant seenAt, TableSchema schema, List<String> changes) {
  private static final int MOST_CHANGES = 50;

  public static SchemaVersion first(TableSchema schema, Instant seenAt) {
    return new SchemaVersion(1, seenAt, schema, List.of());
  }

  /** What a reading makes of it. The number stays unless a column's name or type has changed. */
  public SchemaVersion after(TableSchema found, Instant takenAt) {
    TableSchema next = found.completedFrom(schema);
    List<SchemaChange> all = SchemaChange.between(schema, next);
    if (all.isEmpty()) {
      return new SchemaVersion(number, seenAt, next, changes);
    }
    List<String> clauses =
        new ArrayList<>(all.stream().limit(MOST_CHANGES).map(SchemaChange::clause).toList());
    if (all.size() > MOST_CHANGES) {
      clauses.add("has %d changes in all.".formatted(all.size()));
    }
    return new SchemaVersion(number + 1, takenAt, next, clauses);
  }
}
