package io.plimsoll.measurer.planner;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.HistoryImport;
import io.plimsoll.core.scans.Plan;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.runtime.streams.Blueprint;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.Dispatch;
import io.plimsoll.wire.messages.Reply;
import io.plimsoll.wire.stores.Seen;
import io.plimsoll.wire.stores.StoreCodecs;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Joins commands with their containers' monitors, and takes each attempt of each on exactly once.
 */
public final class Planner {
  private static final StoreDefinition<Monitor> MONITORS =
      new StoreDefinition<>("monitors", StoreCodecs.MONITOR);
  private static final StoreDefinition<Seen> SEEN =
      new StoreDefinition<>("seen-commands", Seen.CODEC);
  private static final int SWEEP_BATCH = 2_000;

  /**
   * What the operator has set.
   *
   * @param memory how long a command is remembered, so that sending it again changes nothing
   */
  public record Rules(Datastores datastores, Duration requestDeadline, Duration memory) {}

  private final Task task;
  private final Topics topics;
  private final Rules rules;
  private final Store<Monitor> monitors;
  private final Store<Seen> seen;
  private final Lanes lanes;

  private Planner(Task task, Topics topics, Rules rules) {
    this.task = task;
    this.topics = topics;
    this.rules = rules;
    this.monitors = task.store(MONITORS);
    this.seen = task.store(SEEN);
    this.lanes = new Lanes(task, topics, rules.requestDeadline(), this::monitorOf);
  }

  public static Blueprint<Planner> blueprint(Topics topics, Rules rules, Clock clock) {
    return new Blueprint<>(topics, clock, task -> new Planner(task, topics, rules))
        .reads(topics.monitors(), Planner::onMonitor)
        .reads(topics.commands(), Planner::onCommand)
        .reads(topics.readings(), (planner, answer) -> planner.lanes.onAnswer(answer))
        .keeps(MONITORS, SEEN, Lanes.LANES, Lanes.QUEUE)
        .writes(topics.measureRequests(), topics.measurements(), topics.replies())
        .every(Duration.ofSeconds(1), planner -> planner.lanes.chaseOverdue())
        .every(Duration.ofSeconds(10), Planner::forgetExpired);
  }

  private void onMonitor(Monitor monitor) {
    if (monitor.revision().isAfter(monitorOf(monitor.container()).revision())) {
      monitors.put(monitor.container().toString(), monitor);
    }
  }

  private void onCommand(Dispatch dispatch) {
    Optional.ofNullable(dispatch.monitor()).ifPresent(this::onMonitor);
    Command command = dispatch.command();
    if (!isNew(command.scan())) {
      return;
    }
    if (command instanceof HistoryImport history) {
      history.measurements().forEach(day -> task.publish(topics.measurements(), day));
      Optional.ofNullable(command.scan().operationId())
          .ifPresent(id -> task.publish(topics.replies(), new Reply(id, null)));
    } else if (rules.datastores().isPushed(command.container())) {
      Plan plan = new Plan(command, monitorOf(command.container()));
      task.publish(topics.measurements(), plan.measurement(plan.pushedReading(task.now()), true));
    } else {
      lanes.add(command);
    }
  }

  private boolean isNew(Scan scan) {
    String key = Keys.of(scan.container(), scan.identity());
    if (seen.get(key).filter(earlier -> earlier.attempt() >= scan.attempt()).isPresent()) {
      return false;
    }
    seen.put(key, new Seen(scan.attempt(), task.now()));
    return true;
  }

  private Monitor monitorOf(ContainerName container) {
    return monitors.get(container.toString()).orElseGet(() -> Monitor.unregistered(container));
  }

  private void forgetExpired() {
    Instant horizon = task.now().minus(rules.memory());
    for (Store.Entry<Seen> entry : seen.nextBatch(SWEEP_BATCH)) {
      if (entry.value().seenAt().isBefore(horizon)) {
        seen.delete(entry.key());
      }
    }
  }
}
