package io.plimsoll.notifier;

import io.plimsoll.runtime.streams.Inventory;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.topics.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a backup holds of the notifier: lineage, and which troubles people know of. So after a
 * restore they hear that one has ended, and not again that it has begun. Nothing that waits to be
 * sent is in it.
 */
final class NotifierInventory implements Inventory {
  private static final Set<String> SHELVES_BY_CONTAINER =
      Set.of("troubles", "errors", "errors-changed");
  private static final Set<String> SHELVES_OF_LINEAGE = Set.of("jobs", "readers", "failing");

  @Override
  public boolean holds(StoreDefinition<?> store) {
    return store.equals(Shelf.STORE) || store.equals(Memory.STORE);
  }

  @Override
  public List<StateEntry> pack(StateEntry entry, Task task) {
    List<String> key = Keys.split(entry.key());
    if (SHELVES_OF_LINEAGE.contains(key.get(0))) {
      return List.of(new StateEntry(entry.store(), Keys.NOTIFIER, entry.key(), entry.value()));
    }
    if (!SHELVES_BY_CONTAINER.contains(key.get(0))) {
      return List.of();
    }
    String container = key.get(1);
    List<StateEntry> packed = new ArrayList<>();
    packed.add(new StateEntry(entry.store(), container, entry.key(), entry.value()));
    // Only the trouble says which container an anomaly's memories belong with.
    if (key.size() == 4 && key.get(2).equals(Troubles.Kind.ANOMALY.name())) {
      for (Store.Entry<Long> told :
          task.store(Memory.STORE).first(Keys.prefix(key.get(3)), Integer.MAX_VALUE)) {
        packed.add(
            new StateEntry(
                Memory.STORE.name(),
                container,
                told.key(),
                Memory.STORE.codec().encode(told.value())));
      }
    }
    return packed;
  }
}
