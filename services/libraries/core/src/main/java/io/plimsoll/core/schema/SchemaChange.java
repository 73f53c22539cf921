package io.plimsoll.core.schema;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.input.SpellingSuggestions;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What has become of one column.
 *
 * @param before null if it was added
 * @param after null if it was dropped
 */
public record SchemaChange(@Nullable SchemaColumn before, @Nullable SchemaColumn after) {
  /** Names are held against each other in pairs, so only among so many. */
  private static final int MOST_COMPARED = 100;

  /** How one schema differs from an earlier one. The order of columns is no difference. */
  static List<SchemaChange> between(TableSchema earlier, TableSchema later) {
    Map<String, SchemaColumn> old = earlier.byName();
    Map<String, SchemaColumn> now = later.byName();
    List<SchemaColumn> gone =
        old.values().stream().filter(it -> !now.containsKey(it.name()) && !it.optional()).toList();
    List<SchemaColumn> added =
        new ArrayList<>(now.values().stream().filter(it -> !old.containsKey(it.name())).toList());
    Map<SchemaColumn, SchemaColumn> renamed = new HashMap<>();
    if (gone.size() <= MOST_COMPARED && added.size() <= MOST_COMPARED) {
      pair(gone, added, renamed, (from, to) -> from.name().equalsIgnoreCase(to.name()));
      pair(
          gone, added, renamed, (from, to) -> SpellingSuggestions.areAlike(from.name(), to.name()));
      pair(
          gone,
          added,
          renamed,
          (from, to) ->
              from.type().equals(to.type())
                  && placeOf(from, earlier, now).equals(placeOf(to, later, old)));
    }
    List<SchemaChange> changes = new ArrayList<>();
    gone.forEach(it -> changes.add(new SchemaChange(it, renamed.get(it))));
    for (SchemaColumn column : old.values()) {
      SchemaColumn same = now.get(column.name());
      if (same != null && !same.type().equalsIgnoreCase(column.type())) {
        changes.add(new SchemaChange(column, same));
      }
    }
    added.forEach(it -> changes.add(new SchemaChange(null, it)));
    return changes;
  }

  /** The column's name before the change, if it had one. */
  public String column() {
    return (before == null ? requireNonNull(after) : before).name();
  }

  /** Whether it can break what reads the table. */
  public boolean breaks() {
    return before != null && (isGone() || !before.canBecome(requireNonNull(after)));
  }

  /** What follows the table's name in a sentence. */
  public String clause() {
    String name = Text.quoted(column());
    if (after == null) {
      return "has lost the column %s.".formatted(name);
    }
    String type = Text.shortened(after.type());
    if (before == null) {
      return "has a new column, %s%s.".formatted(name, after.hasType() ? " (" + type + ")" : "");
    }
    return isGone()
        ? "has lost the column %s, which seems to have been renamed to %s."
            .formatted(name, Text.quoted(after.name()))
        : "has changed the type of %s from %s to %s."
            .formatted(name, Text.shortened(before.type()), type);
  }

  /** The same at each reading for as long as the change lasts. */
  String key() {
    return isGone() ? "-" + column() : requireNonNull(after).type().hashCode() + ":" + column();
  }

  private boolean isGone() {
    return after == null || !after.name().equals(column());
  }

  private static void pair(
      List<SchemaColumn> gone,
      List<SchemaColumn> added,
      Map<SchemaColumn, SchemaColumn> renamed,
      BiPredicate<SchemaColumn, SchemaColumn> isSame) {
    for (SchemaColumn from : gone) {
      if (!renamed.containsKey(from)) {
        added.stream()
            .filter(to -> isSame.test(from, to))
            .findFirst()
            .ifPresent(to -> renamed.put(from, to));
        added.remove(renamed.get(from));
      }
    }
  }

  /** The nearest column before it that both schemas have, and how far back that is. */
  private static String placeOf(
      SchemaColumn column, TableSchema schema, Map<String, SchemaColumn> other) {
    int place = schema.columns().indexOf(column);
    int shared = place - 1;
    while (shared >= 0 && !other.containsKey(schema.columns().get(shared).name())) {
      shared--;
    }
    return (place - shared) + (shared < 0 ? "" : ":" + schema.columns().get(shared).name());
  }
}
