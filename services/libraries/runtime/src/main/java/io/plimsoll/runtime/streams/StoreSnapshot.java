package io.plimsoll.runtime.streams;

import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.codecs.Keys;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;

/**
 * One task's stores as they were between two records. A RocksDB iterator sees nothing that is
 * written after it was opened, so the task can go on while this is read page by page.
 */
final class StoreSnapshot implements AutoCloseable {
  /** Keeps a page's transaction short, even if the backup takes none of these. */
  private static final int MAX_KEYS_PER_PAGE = 20_000;

  private record Source(String store, KeyValueIterator<String, byte[]> entries) {}

  private final TaskContext task;
  private final BackupPolicy backupPolicy;
  private final Deque<Source> sources = new ArrayDeque<>();
  private final Deque<StateEntry> packed = new ArrayDeque<>();
  private Instant readAt;

  StoreSnapshot(TaskContext task, List<StoreDefinition<?>> stores, BackupPolicy backupPolicy) {
    this.task = task;
    this.backupPolicy = backupPolicy;
    this.readAt = task.now();
    stores.forEach(store -> sources.add(new Source(store.name(), task.bytesOf(store).all())));
  }

  List<StateEntry> nextPage() {
    readAt = task.now();
    List<StateEntry> page = new ArrayList<>();
    int bytes = 0;
    for (int keys = 0; keys < MAX_KEYS_PER_PAGE && hasMore(); keys++) {
      if (packed.isEmpty()) {
        packNext();
      } else if (page.isEmpty() || bytes + packed.element().size() <= StateEntry.PAGE_BYTES) {
        bytes += packed.element().size();
        page.add(packed.remove());
      } else {
        break;
      }
    }
    return page;
  }

  boolean hasMore() {
    return !packed.isEmpty() || !sources.isEmpty();
  }

  Instant readAt() {
    return readAt;
  }

  @Override
  public void close() {
    sources.forEach(source -> source.entries().close());
  }

  private void packNext() {
    Source source = sources.element();
    if (!source.entries().hasNext()) {
      sources.remove().entries().close();
      return;
    }
    KeyValue<String, byte[]> next = source.entries().next();
    packed.addAll(
        backupPolicy.pack(
            new StateEntry(source.store(), Keys.split(next.key).get(0), next.key, next.value),
            task));
  }
}
