package io.plimsoll.evaluator;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.runtime.streams.DeferredWork;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.ReceivedRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Each container's records that wait for learned limits, and those that came behind them, in order.
 * Other containers' records pass them.
 *
 * <p>The deadline is counted in ticks without a word from inference, and from the task's start. So
 * neither long relearning nor the time for which the evaluator was down makes a check err.
 */
final class WaitingRecords {
  static final StoreDefinition<ReceivedRecord> RECORDS =
      new StoreDefinition<>("waiting-records", ReceivedRecord.CODEC);

  /**
   * The places of each queue's first record and of its next, so that no search meets deleted keys.
   */
  static final StoreDefinition<Long> HEADS = new StoreDefinition<>("waiting-heads", Codec.LONG);

  static final StoreDefinition<Long> TAILS = new StoreDefinition<>("waiting-tails", Codec.LONG);

  static final Duration TICK = Duration.ofSeconds(10);

  /** After so many silent ticks, a request is taken to be lost. */
  private static final int TICKS_BETWEEN_REQUESTS = 3;

  /** How much one turn handles before other containers' records get theirs. */
  private static final int BYTES_PER_BATCH = 256 * 1024;

  private static final int LEAST_BYTES_OF_RECORD = 4 * 1024;

  /** Handles a record, unless it must wait. It may be asked again, and must not wait if overdue. */
  interface Handler {
    boolean handle(ReceivedRecord record, boolean overdue);
  }

  private final TaskContext task;
  private final long ticksToDeadline;
  private final Handler handler;
  private final TypedStore<ReceivedRecord> records;
  private final TypedStore<Long> heads;
  private final TypedStore<Long> tails;
  private final Map<String, Integer> silentTicks = new HashMap<>();
  private final Set<String> due = new LinkedHashSet<>();
  private final DeferredWork nextBatch;

  WaitingRecords(TaskContext task, Duration deadline, Handler handler) {
    this.task = task;
    // The first tick can come at once.
    this.ticksToDeadline = deadline.plus(TICK).minusMillis(1).dividedBy(TICK) + 1;
    this.handler = handler;
    this.records = task.store(RECORDS);
    this.heads = task.store(HEADS);
    this.tails = task.store(TAILS);
    this.nextBatch = task.deferred(this::runBatch);
  }

  /** Tries the record that is being handled, unless others wait, and queues it if that fails. */
  void handleOrQueue(ContainerName container, BooleanSupplier attempt) {
    String key = container.toString();
    Long tail = tails.get(key).orElse(null);
    if (tail == null && attempt.getAsBoolean()) {
      return;
    }
    long place = tail == null ? 0 : tail;
    if (tail == null) {
      heads.put(key, 0L);
    }
    records.put(Keys.of(key, Keys.ordered(place)), task.received());
    tails.put(key, place + 1);
  }

  /** Inference is at work on the container. */
  void resetDeadline(ContainerName container) {
    silentTicks.remove(container.toString());
  }

  /** The container's limits may now be ready. */
  void resume(ContainerName container) {
    drain(container.toString(), BYTES_PER_BATCH);
  }

  /** Counts towards the deadline, and tries each queue again: a restart forgets which were due. */
  void tick(Consumer<ContainerName> requestIsLost) {
    List<String> waiting = heads.keys();
    for (String key : waiting) {
      if (silentTicks.merge(key, 1, Integer::sum) % TICKS_BETWEEN_REQUESTS == 0) {
        requestIsLost.accept(ContainerName.parse("key", key));
      }
    }
    due.addAll(waiting);
    runBatch();
  }

  private void runBatch() {
    for (int budget = BYTES_PER_BATCH; budget > 0 && !due.isEmpty(); ) {
      String key = due.iterator().next();
      due.remove(key);
      budget = drain(key, budget);
    }
    if (!due.isEmpty()) {
      nextBatch.schedule();
    }
  }

  /** Handles a queue's records until one must wait, and returns what is left of the budget. */
  private int drain(String key, int budget) {
    long head = heads.get(key).orElse(0L);
    long tail = tails.get(key).orElse(0L);
    boolean overdue = silentTicks.getOrDefault(key, 0) >= ticksToDeadline;
    int left = budget;
    for (; head < tail; head++) {
      if (left <= 0) {
        due.add(key);
        nextBatch.schedule();
        return left;
      }
      String place = Keys.of(key, Keys.ordered(head));
      ReceivedRecord record = records.get(place).orElseThrow();
      left -= Math.max(LEAST_BYTES_OF_RECORD, requireNonNull(record.value()).remaining());
      if (!handler.handle(record, overdue)) {
        return left;
      }
      records.delete(place);
      heads.put(key, head + 1);
    }
    heads.delete(key);
    tails.delete(key);
    silentTicks.remove(key);
    return left;
  }
}
