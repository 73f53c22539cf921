package io.plimsoll.measurer.planner;

import io.plimsoll.runtime.streams.BackupPolicy;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.codecs.Codec;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What a backup holds of the planner: each container's past, and no work under way. Timers are set
 * anew when the monitors arrive. Seen commands stay out too, or a load that was seen but not yet
 * judged could never be sent again; the evaluator remembers those that it has counted.
 */
final class PlannerBackupPolicy implements BackupPolicy {
  @Override
  public boolean includes(StoreDefinition<?> store) {
    return Set.of(
            ContainerRegistry.STATES,
            LoadDeadlines.ARRIVALS,
            CommitLoads.CURSORS,
            TableReports.TABLES,
            ColumnHistories.COLUMNS,
            SchemaReports.SCHEMAS)
        .contains(store);
  }

  /**
   * A state that already had its due time would get no timer for it. A table's summary is left out
   * so that it is published again, since the backup's catalog may hold an older one.
   */
  @Override
  public List<StateEntry> pack(StateEntry entry, TaskContext task) {
    if (entry.store().equals(ContainerRegistry.STATES.name())) {
      return changed(entry, ContainerRegistry.STATES.codec(), it -> it.expectingLoadBy(null));
    }
    if (entry.store().equals(TableReports.TABLES.name())) {
      return changed(entry, StoredTable.CODEC, it -> new StoredTable(it.state(), "", it.columns()));
    }
    return List.of(entry);
  }

  private static <V> List<StateEntry> changed(
      StateEntry entry, Codec<V> codec, UnaryOperator<V> change) {
    return List.of(
        new StateEntry(
            entry.store(),
            entry.owner(),
            entry.key(),
            codec.encode(change.apply(codec.decode(entry.bytes())))));
  }
}
