package io.plimsoll.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A table's columns, in order. Of several with one name, the first counts. */
public record TableSchema(List<SchemaColumn> columns) {
  private static final int MAX_COLUMNS = 5_000;
  private static final int MAX_BYTES = 150_000;

  public TableSchema {
    Set<String> names = new HashSet<>();
    columns = columns.stream().filter(it -> names.add(it.name())).toList();
  }

  /** Whether the few copies that are kept of it fit in one Kafka record. */
  public boolean canBeKept() {
    return columns.size() <= MAX_COLUMNS
        && columns.stream().mapToLong(it -> (it.name() + it.type()).getBytes(UTF_8).length).sum()
            <= MAX_BYTES;
  }

  public boolean has(String name) {
    return columns.stream().anyMatch(it -> it.name().equals(name));
  }

  Map<String, SchemaColumn> byName() {
    Map<String, SchemaColumn> byName = new LinkedHashMap<>();
    columns.forEach(it -> byName.put(it.name(), it));
    return byName;
  }

  /**
   * Fills in what a reading could not show: the types of empty columns, and the optional columns
   * that no row had.
   */
  TableSchema completedFrom(TableSchema earlier) {
    Map<String, SchemaColumn> all = byName();
    for (SchemaColumn old : earlier.columns) {
      all.computeIfPresent(old.name(), (name, it) -> it.hasType() ? it : it.withTypeOf(old));
      if (old.optional()) {
        all.putIfAbsent(old.name(), old);
      }
    }
    TableSchema completed = new TableSchema(List.copyOf(all.values()));
    return completed.canBeKept() ? completed : this;
  }
}
