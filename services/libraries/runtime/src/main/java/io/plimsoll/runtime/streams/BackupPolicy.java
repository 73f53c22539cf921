package io.plimsoll.runtime.streams;

import io.plimsoll.wire.backups.StateEntry;
import java.util.List;

/** What a backup holds of a service's stores. The key of each entry starts with its container. */
public interface BackupPolicy {
  static BackupPolicy of(StoreDefinition<?>... stores) {
    return List.of(stores)::contains;
  }

  boolean includes(StoreDefinition<?> store);

  /** Whether a store in an earlier release's backup held only what is now worked out again. */
  default boolean isRetired(String store) {
    return false;
  }

  /**
   * What the backup gets for an entry, whose owner is at first taken to be its key's first part.
   */
  default List<StateEntry> pack(StateEntry entry, TaskContext task) {
    return List.of(entry);
  }
}
