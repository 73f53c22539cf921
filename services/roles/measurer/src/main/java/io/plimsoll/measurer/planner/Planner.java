package io.plimsoll.measurer.planner;

import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.HistoryImport;
import io.plimsoll.core.scans.Load;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.streams.Blueprint;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.Answer;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.Dispatch;
import io.plimsoll.wire.messages.Reply;
import io.plimsoll.wire.stores.Seen;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Takes each attempt of each command on exactly once, and adds the commands that the clock calls
 * for.
 */
public final class Planner {
  private static final StoreDefinition<Seen> SEEN =
      new StoreDefinition<>("seen-commands", Seen.CODEC);

  /**
   * What the operator has set.
   *
   * @param memory how long a command is remembered, so that sending it again changes nothing
   */
  public record Rules(
      Datastores datastores, Schedule cycle, Duration requestDeadline, Duration memory) {}

  private final Task task;
  private final Topics topics;
  private final Rules rules;
  private final Store<Seen> seen;
  private final Watchlist watchlist;
  private final Timers timers;
  private final Deadlines deadlines;
  private final Conclusions conclusions;
  private final Lanes lanes;
  private final LineageRuns runs;

  private Planner(Task task, Topics topics, Rules rules) {
    this.task = task;
    this.topics = topics;
    this.rules = rules;
    this.seen = task.store(SEEN);
    this.runs = new LineageRuns(task, topics.unroutedLoads());
    this.watchlist = new Watchlist(task, rules.datastores());
    this.timers = new Timers(task, watchlist, rules.cycle());
    this.deadlines = new Deadlines(task, watchlist, timers);
    this.conclusions = new Conclusions(task, topics, watchlist, timers);
    this.lanes =
        new Lanes(
            task,
            topics.measureRequests(),
            rules.requestDeadline(),
            watchlist,
            conclusions,
            this::isAborted);
  }

  public static Blueprint<Planner> blueprint(Topics topics, Rules rules, Clock clock) {
    return new Blueprint<>(topics, clock, task -> new Planner(task, topics, rules))
        .reads(topics.monitors(), Planner::onMonitor)
        .reads(topics.commands(), Planner::onCommand)
        .reads(topics.readings(), Planner::onAnswer)
        .reads(topics.canaries(), Planner::onCanary)
        .writes(topics.canaries(), topics.nameLookups())
        .reads(topics.runEnds(), (planner, end) -> planner.runs.onEnd(end))
        .writes(topics.unroutedLoads())
        .keeps(LineageRuns.FAILED, LineageRuns.WAITING)
        .every(Duration.ofSeconds(1), planner -> planner.runs.releaseDue())
        .keeps(
            SEEN,
            Watchlist.MONITORS,
            Watchlist.WATCHES,
            Timers.TIMERS,
            Timers.AGENDA,
            Deadlines.ARRIVALS,
            Lanes.LANES,
            Lanes.QUEUE)
        .writes(topics.measureRequests(), topics.measurements(), topics.dryRuns(), topics.replies())
        .backsUp(new PlannerInventory())
        .every(Duration.ofSeconds(1), planner -> planner.timers.fireDue(planner::onDue))
        .every(Duration.ofSeconds(1), planner -> planner.lanes.chaseOverdue())
        .every(Duration.ofSeconds(10), planner -> planner.timers.review())
        .every(Duration.ofSeconds(10), Planner::forgetExpired);
  }

  private void onMonitor(Monitor monitor) {
    Monitor before = watchlist.monitorOf(monitor.container());
    if (monitor.revision().isAfter(before.revision())) {
      timers.follow(monitor);
      deadlines.follow(before, monitor);
      watchlist.save(monitor);
    }
  }

  private void onDue(Command command) {
    if (command.scan().trigger() == Trigger.DEADLINE) {
      deadlines.onMissed(command.container());
    }
    lanes.add(command);
  }

  private void onCommand(Dispatch dispatch) {
    Optional.ofNullable(dispatch.monitor()).ifPresent(this::onMonitor);
    Command command = dispatch.command();
    Scan scan = command.scan();
    if (command.kind() == Command.Kind.ABORT) {
      seen.put(keyOf(scan), new Seen(scan.attempt(), task.now(), true, null));
      lanes.abort(scan);
      return;
    }
    boolean repeat = isRepeat(command);
    if (command instanceof Load load) {
      task.publish(topics.replies(), new Reply.Received(scan, load.numbers()));
    }
    if (repeat) {
      return;
    }
    String numbers = command instanceof Load load ? load.numbers() : null;
    seen.put(keyOf(scan), new Seen(scan.attempt(), task.now(), false, numbers));
    if (command instanceof Load load) {
      watchlist.update(load.container(), watch -> watch.afterLoad(load.occurredAt()));
      deadlines.onLoad(load);
    }
    if (command instanceof HistoryImport history) {
      conclusions.imported(history);
    } else {
      lanes.add(command);
    }
  }

  /** An attempt of a load that comes again with other numbers is refused, as a dead letter. */
  private boolean isRepeat(Command command) {
    long attempt = command.scan().attempt();
    Seen earlier = seen.get(keyOf(command.scan())).orElse(null);
    if (earlier == null || earlier.attempt() != attempt) {
      return earlier != null && earlier.attempt() > attempt;
    }
    String numbers = earlier.numbers();
    if (command instanceof Load load && numbers != null && !numbers.equals(load.numbers())) {
      throw load.conflictWith(numbers);
    }
    return true;
  }

  private void onAnswer(Answer answer) {
    NameLookup lookup = answer.lookup();
    if (lookup != null) {
      task.publish(topics.nameLookups(), lookup);
      return;
    }
    Canary.answeredBy(answer)
        .ifPresentOrElse(
            canary -> task.publish(topics.canaries(), canary), () -> lanes.onAnswer(answer));
  }

  /** It takes no lane: if a worker loses it, the next will do as well. */
  private void onCanary(Canary canary) {
    canary
        .past(Canary.Stage.PLANNER)
        .ifPresent(
            next -> {
              task.publish(topics.canaries(), next);
              task.publish(topics.measureRequests(), next.asRequest());
            });
  }

  private boolean isAborted(Scan scan) {
    return scan.operationId() != null && seen.get(keyOf(scan)).filter(Seen::aborted).isPresent();
  }

  private void forgetExpired() {
    Instant horizon = task.now().minus(rules.memory());
    seen.sweep(it -> it.seenAt().isBefore(horizon));
    runs.forgetBefore(horizon);
  }

  private static String keyOf(Scan scan) {
    return Keys.of(scan.container(), scan.identity());
  }
}
