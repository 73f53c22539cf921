package io.plimsoll.measurer.planner;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.measurer.messages.RunEnd;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Makes a load of each output of an OpenLineage run that completed, unless the run had failed:
 * Spark sends COMPLETE after FAIL.
 */
final class LineageRuns {

  /** By run and datastore. */
  static final StoreDefinition<RunEnd> FAILED = new StoreDefinition<>("failed-runs", RunEnd.CODEC);

  /** By when they are due. */
  static final StoreDefinition<RunEnd> WAITING =
      new StoreDefinition<>("waiting-runs", RunEnd.CODEC);

  /** How long a completion waits for a failure that may be on another partition. */
  private static final Duration REORDER_WINDOW = Duration.ofSeconds(5);

  private static final String EVERY_DATASTORE = "";
  private static final int RELEASED_AT_ONCE = 1_000;

  private final TaskContext task;
  private final Topic<CommandEnvelope> loads;
  private final TypedStore<RunEnd> failed;
  private final TypedStore<RunEnd> waiting;
  private final Instant startedAt;

  LineageRuns(TaskContext task, Topic<CommandEnvelope> loads) {
    this.task = task;
    this.loads = loads;
    this.failed = task.store(FAILED);
    this.waiting = task.store(WAITING);
    this.startedAt = task.now();
  }

  void onEnd(RunEnd end) {
    if (end.failed()) {
      // An old event that is sent now must be remembered for as long as a new one.
      RunEnd noted = new RunEnd(end.job(), end.runId(), true, List.of(), null, true, task.now());
      for (String datastore : requireNonNullElse(end.datastores(), List.of(EVERY_DATASTORE))) {
        failed.put(Keys.of(end.key(), datastore), noted);
      }
    } else if (end.inOrder()) {
      publishLoads(end);
    } else {
      long due = task.now().plus(REORDER_WINDOW).toEpochMilli();
      waiting.put(Keys.of(Keys.ordered(due), Keys.ordered(task.origin().offset())), end);
    }
  }

  /** After a restart the wait begins anew, since the other partitions were not read meanwhile. */
  void releaseDue() {
    Instant now = task.now();
    if (now.isBefore(startedAt.plus(REORDER_WINDOW))) {
      return;
    }
    for (TypedStore.Entry<RunEnd> due :
        waiting.before(Keys.ordered(now.toEpochMilli() + 1), RELEASED_AT_ONCE)) {
      waiting.delete(due.key());
      publishLoads(due.value());
    }
  }

  void forgetBefore(Instant horizon) {
    failed.sweep(it -> it.endedAt().isBefore(horizon));
  }

  /**
   * The event's row counts are left out: some integrations send the table's total as rows written.
   */
  private void publishLoads(RunEnd end) {
    for (ContainerName output : end.outputs()) {
      if (!hasFailed(end, EVERY_DATASTORE) && !hasFailed(end, output.datastore())) {
        Scan scan = new Scan(output, Trigger.LOAD, end.runId(), 1, null);
        task.publish(
            loads,
            new CommandEnvelope(new Load(scan, end.endedAt(), null, null, null, false), null));
      }
    }
  }

  private boolean hasFailed(RunEnd end, String datastore) {
    return failed.get(Keys.of(end.key(), datastore)).isPresent();
  }
}
