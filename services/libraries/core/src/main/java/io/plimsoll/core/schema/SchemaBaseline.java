package io.plimsoll.core.schema;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * The schema that one check expects. A change that breaks nothing enters it at once, and any other
 * when it has lasted.
 *
 * @param since when each breaking change that is not accepted yet was first seen
 */
public record SchemaBaseline(TableSchema accepted, Map<String, Instant> since) {
  private static final Duration LASTING = Duration.ofDays(3);

  /** What a reading leads to: the next baseline, and what is to be reported. */
  public record Step(SchemaBaseline baseline, List<SchemaReport.Problem> problems) {}

  public static SchemaBaseline of(TableSchema schema) {
    return new SchemaBaseline(schema, Map.of());
  }

  /** Takes a reading in. */
  public Step after(TableSchema found, Instant takenAt) {
    Map<String, Instant> open = new TreeMap<>();
    List<SchemaChange> refused = new ArrayList<>();
    List<SchemaReport.Problem> problems = new ArrayList<>();
    for (SchemaChange change : SchemaChange.between(accepted, found)) {
      if (change.before() == null) {
        problems.add(SchemaReport.Problem.of(SchemaReport.Kind.ADDED, change, takenAt));
      } else if (change.breaks()) {
        Instant first = since.getOrDefault(change.key(), takenAt);
        if (!first.plus(LASTING).isBefore(takenAt)) {
          open.put(change.key(), first);
          refused.add(change);
          problems.add(SchemaReport.Problem.of(SchemaReport.Kind.BROKEN, change, first));
        }
      }
    }
    return new Step(new SchemaBaseline(merged(found, refused), open), problems);
  }

  /** After a person has said that this schema is right. */
  public SchemaBaseline accepting(TableSchema found) {
    return of(merged(found, List.of()));
  }

  /** What was found, with the refused changes undone. A file's column of text stays one. */
  private TableSchema merged(TableSchema found, List<SchemaChange> refused) {
    Map<String, SchemaColumn> old = accepted.byName();
    Map<String, SchemaColumn> kept = found.byName();
    kept.replaceAll(
        (name, column) -> {
          SchemaColumn was = old.get(name);
          return was != null && (!column.hasType() || (was.isInferredText() && column.inferred()))
              ? column.withTypeOf(was)
              : column;
        });
    refused.stream()
        .map(SchemaChange::after)
        .filter(Objects::nonNull)
        .forEach(it -> kept.remove(it.name()));
    List<SchemaColumn> columns = new ArrayList<>(kept.values());
    Set<String> undone = new HashSet<>(refused.stream().map(SchemaChange::column).toList());
    for (int place = 0; place < accepted.columns().size(); place++) {
      SchemaColumn column = accepted.columns().get(place);
      if (undone.contains(column.name())) {
        columns.add(Math.min(place, columns.size()), column);
      }
    }
    return new TableSchema(columns);
  }
}
