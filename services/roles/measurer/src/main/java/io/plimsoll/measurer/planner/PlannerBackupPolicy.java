package io.plimsoll.measurer.planner;

import io.plimsoll.runtime.streams.BackupPolicy;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.codecs.Codec;
import java.util.List;
import java.util.Set;

/**
 * What a backup holds of the planner: each container's past, and no work under way. Timers are set
 * anew when the monitors arrive. Seen commands stay out too, or a load that was seen but not yet
 * judged could never be sent again; the evaluator remembers those that it has counted.
 */
final class PlannerBackupPolicy implements BackupPolicy {
  @Override
  public boolean includes(StoreDefinition<?> store) {
    return Set.of(ContainerRegistry.STATES, LoadDeadlines.ARRIVALS, TableReports.TABLES)
        .contains(store);
  }

  /** A state that already had its due time would get no timer for it. */
  @Override
  public List<StateEntry> pack(StateEntry entry, TaskContext task) {
    if (!entry.store().equals(ContainerRegistry.STATES.name())) {
      return List.of(entry);
    }
    Codec<ContainerState> codec = ContainerRegistry.STATES.codec();
    return List.of(
        new StateEntry(
            entry.store(),
            entry.owner(),
            entry.key(),
            codec.encode(codec.decode(entry.bytes()).expectingLoadBy(null))));
  }
}
