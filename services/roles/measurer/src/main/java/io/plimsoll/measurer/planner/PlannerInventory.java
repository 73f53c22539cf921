package io.plimsoll.measurer.planner;

import io.plimsoll.core.scans.Watch;
import io.plimsoll.runtime.streams.Inventory;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.codecs.Codec;
import java.util.List;

/**
 * What a backup holds of the planner: each container's past, and no work under way. Timers are set
 * anew when the monitors arrive. Seen commands stay out too, or a load that was seen but not yet
 * judged could never be sent again; the evaluator remembers those that it has counted.
 */
final class PlannerInventory implements Inventory {
  @Override
  public boolean holds(StoreDefinition<?> store) {
    return store.equals(Watchlist.WATCHES) || store.equals(Deadlines.ARRIVALS);
  }

  /** A watch that already had its due time would get no timer for it. */
  @Override
  public List<StateEntry> pack(StateEntry entry, Task task) {
    if (!entry.store().equals(Watchlist.WATCHES.name())) {
      return List.of(entry);
    }
    Codec<Watch> codec = Watchlist.WATCHES.codec();
    return List.of(
        new StateEntry(
            entry.store(),
            entry.owner(),
            entry.key(),
            codec.encode(codec.decode(entry.bytes()).expectingLoadBy(null))));
  }
}
