package io.plimsoll.runtime.streams;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.wire.backups.StateEntry;
import io.plimsoll.wire.backups.StateReply;
import io.plimsoll.wire.backups.StateRequest;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.errors.SerializationException;

/** Gives one task's stores to a backup, and fills them in a restore. */
final class StateBackupProcessor {
  /** A snapshot keeps RocksDB from removing files, so one that nobody reads is closed. */
  static final Duration LONGEST_IDLE = Duration.ofMinutes(10);

  private final String service;
  private final TaskContext task;
  private final Topic<StateReply> replies;
  private final List<StoreDefinition<?>> stores;
  private final BackupPolicy backupPolicy;
  private final Map<String, StoreSnapshot> snapshots = new HashMap<>();

  StateBackupProcessor(
      String service,
      TaskContext task,
      Topic<StateReply> replies,
      List<StoreDefinition<?>> stores,
      BackupPolicy backupPolicy) {
    this.service = service;
    this.task = task;
    this.replies = replies;
    this.stores = stores.stream().filter(backupPolicy::includes).toList();
    this.backupPolicy = backupPolicy;
  }

  /**
   * The deadline keeps a topic that is read again from bringing back what has since been deleted.
   */
  void onRequest(StateRequest request) {
    if (!request.service().equals(service) || task.now().isAfter(request.deadline())) {
      return;
    }
    try {
      switch (request.step()) {
        case OPEN -> open(request);
        case READ -> read(request);
        case CLOSE -> close(request.session());
        case WRITE -> write(request);
      }
    } catch (InvalidInputException | SerializationException e) {
      task.publish(
          replies, new StateReply(request.id(), List.of(), false, task.now(), e.getMessage()));
    }
  }

  void closeIdle() {
    Instant horizon = task.now().minus(LONGEST_IDLE);
    Map.copyOf(snapshots)
        .forEach(
            (session, snapshot) -> {
              if (snapshot.readAt().isBefore(horizon)) {
                close(session);
              }
            });
  }

  private void open(StateRequest request) {
    close(request.session());
    snapshots.put(request.session(), new StoreSnapshot(task, stores, backupPolicy));
    answer(request, List.of(), true);
    // What the task publishes from here on must bear a later time than the answer.
    LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
  }

  private void read(StateRequest request) {
    StoreSnapshot snapshot = snapshots.get(request.session());
    if (snapshot == null) {
      throw new InvalidInputException(
          "", "It restarted, or moved to another replica, while it was being read");
    }
    List<StateEntry> page = snapshot.nextPage();
    answer(request, page, snapshot.hasMore());
  }

  private void close(String session) {
    Optional.ofNullable(snapshots.remove(session)).ifPresent(StoreSnapshot::close);
  }

  /** Nothing is overwritten, so a request that comes twice cannot undo what came between. */
  private void write(StateRequest request) {
    List<StateEntry> entries =
        request.entries().stream().filter(entry -> !backupPolicy.isRetired(entry.store())).toList();
    entries.forEach(entry -> storeOf(entry).codec().decode(entry.bytes()));
    entries.forEach(entry -> task.bytesOf(storeOf(entry)).putIfAbsent(entry.key(), entry.bytes()));
    answer(request, List.of(), false);
  }

  private StoreDefinition<?> storeOf(StateEntry entry) {
    return stores.stream()
        .filter(store -> store.name().equals(entry.store()))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "", "It has no store named " + Text.quoted(entry.store())));
  }

  private void answer(StateRequest request, List<StateEntry> entries, boolean more) {
    task.publish(replies, new StateReply(request.id(), entries, more, task.now(), null));
  }
}
