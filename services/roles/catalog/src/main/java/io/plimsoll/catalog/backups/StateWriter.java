package io.plimsoll.catalog.backups;

import io.plimsoll.wire.backups.StateEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers a backup's entries into pages, for the tasks that have their containers here. */
final class StateWriter {
  private static final int HELD_BYTES = 32 * 1024 * 1024;

  private final StateRequestClient tasks;
  private final Map<StateRequestClient.Address, Page> filling = new HashMap<>();
  private final List<StateRequestClient.Call> full = new ArrayList<>();
  private long heldBytes;

  private static final class Page {
    final List<StateEntry> entries = new ArrayList<>();
    int bytes;
  }

  StateWriter(StateRequestClient tasks) {
    this.tasks = tasks;
  }

  void add(BackupLine.State line) {
    StateEntry entry = new StateEntry(line.store(), line.owner(), line.key(), line.value());
    StateRequestClient.Address task = tasks.addressOf(line.service(), line.owner());
    Page page = filling.get(task);
    if (page == null || page.bytes + entry.size() > StateEntry.PAGE_BYTES) {
      Optional.ofNullable(page)
          .ifPresent(it -> full.add(new StateRequestClient.Call(task, it.entries)));
      page = new Page();
      filling.put(task, page);
    }
    page.entries.add(entry);
    page.bytes += entry.size();
    heldBytes += entry.size();
    if (heldBytes >= HELD_BYTES) {
      flush();
    }
  }

  /** Returns once every entry so far is in its store. */
  void flush() {
    filling.forEach((task, page) -> full.add(new StateRequestClient.Call(task, page.entries)));
    // A few at a time, or one transaction of a task could take too many of them.
    for (int from = 0; from < full.size(); from += StateRequestClient.PAGES_AT_ONCE) {
      tasks.write(
          full.subList(from, Math.min(full.size(), from + StateRequestClient.PAGES_AT_ONCE)));
    }
    filling.clear();
    full.clear();
    heldBytes = 0;
  }
}
