package io.plimsoll.measurer.planner;

import io.plimsoll.core.commands.AbortRequest;
import io.plimsoll.core.commands.Command;
import io.plimsoll.core.commands.HistoryImport;
import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.measurer.messages.MeasureResponse;
import io.plimsoll.measurer.messages.RunEnd;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.streams.DeferredWork;
import io.plimsoll.runtime.streams.ServiceTopology;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.CommandReply;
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
  private static final StoreDefinition<SeenCommand> SEEN =
      new StoreDefinition<>("seen-commands", SeenCommand.CODEC);

  /**
   * What the operator has set.
   *
   * @param memory how long a command is remembered, so that sending it again changes nothing
   */
  public record Rules(
      KnownDatastores datastores, Schedule cycle, Duration requestDeadline, Duration memory) {}

  private final TaskContext task;
  private final Topics topics;
  private final Rules rules;
  private final TypedStore<SeenCommand> seen;
  private final ContainerRegistry registry;
  private final ContainerTimers timers;
  private final DeferredWork moreTimers;
  private final DatastoreChanges changes;
  private final LoadDeadlines deadlines;
  private final TableReports reports;
  private final CommandCompleter completer;
  private final ContainerQueues containerQueues;
  private final LineageRuns runs;
  private final CommitLoads commits;

  private Planner(TaskContext task, Topics topics, Rules rules) {
    this.task = task;
    this.topics = topics;
    this.rules = rules;
    this.seen = task.store(SEEN);
    this.runs = new LineageRuns(task, topics.unroutedLoads());
    this.registry = new ContainerRegistry(task, rules.datastores());
    this.timers = new ContainerTimers(task, registry, rules.cycle());
    this.moreTimers = task.deferred(this::fireTimers);
    this.changes = new DatastoreChanges(task, rules.datastores(), registry, timers);
    this.commits = new CommitLoads(task, topics.measureRequests(), registry, this::take);
    this.deadlines = new LoadDeadlines(task, registry, timers);
    this.reports = new TableReports(task, topics.replies(), timers);
    this.completer = new CommandCompleter(task, topics, registry, timers);
    this.containerQueues =
        new ContainerQueues(
            task,
            topics.measureRequests(),
            rules.requestDeadline(),
            registry,
            completer,
            reports,
            new SchemaReports(task, topics.replies(), reports),
            this::isAborted);
  }

  public static ServiceTopology<Planner> serviceTopology(Topics topics, Rules rules, Clock clock) {
    return new ServiceTopology<>(topics, clock, task -> new Planner(task, topics, rules))
        .reads(topics.monitors(), Planner::onMonitor)
        .reads(topics.commands(), Planner::onCommand)
        .reads(MeasureResponse.topicOf(topics), Planner::onAnswer)
        .reads(topics.canaries(), Planner::onCanary)
        .writes(topics.canaries(), topics.nameLookups())
        .reads(RunEnd.topicOf(topics), (planner, end) -> planner.runs.onEnd(end))
        .writes(topics.unroutedLoads())
        .keeps(LineageRuns.FAILED, LineageRuns.WAITING)
        .every(Duration.ofSeconds(1), planner -> planner.runs.releaseDue())
        .keeps(
            SEEN,
            ContainerRegistry.MONITORS,
            ContainerRegistry.STATES,
            ContainerTimers.TIMERS,
            ContainerTimers.DUE_ORDER,
            LoadDeadlines.ARRIVALS,
            TableReports.TABLES,
            ColumnHistories.COLUMNS,
            SchemaReports.SCHEMAS,
            CommitLoads.CURSORS,
            ContainerQueues.CONTAINER_QUEUES,
            ContainerQueues.QUEUE)
        .writes(topics.measureRequests(), topics.measurements(), topics.dryRuns(), topics.replies())
        .backsUp(new PlannerBackupPolicy())
        .every(Duration.ofSeconds(1), planner -> planner.changes.advance())
        .every(Duration.ofSeconds(1), Planner::fireTimers)
        .every(Duration.ofSeconds(1), planner -> planner.containerQueues.chaseOverdue())
        .every(CommitLoads.POLL_INTERVAL, planner -> planner.commits.poll())
        .every(Duration.ofSeconds(10), planner -> planner.timers.review())
        .every(Duration.ofSeconds(10), Planner::forgetExpired);
  }

  private void onMonitor(Monitor monitor) {
    Monitor before = registry.monitorOf(monitor.container());
    if (monitor.isDeletedSince(before.revision())) {
      forget(monitor.container());
      before = Monitor.unregistered(monitor.container());
    }
    if (monitor.isDeleted() && monitor.revision().isAfter(before.revision())) {
      registry.save(monitor);
    } else if (monitor.revision().isAfter(before.revision())) {
      timers.follow(monitor);
      deadlines.follow(before, monitor);
      commits.follow(before, monitor);
      if (before.canBeBackfilled() && !monitor.canBeBackfilled()) {
        reports.forget(monitor.container());
      }
      registry.save(monitor);
    }
  }

  /** An answer to a reading in flight then finds no queue, and is dropped. */
  private void forget(ContainerName container) {
    timers.clearAll(container);
    commits.forget(container);
    task.forget(
        container,
        SEEN,
        ContainerRegistry.STATES,
        LoadDeadlines.ARRIVALS,
        TableReports.TABLES,
        ColumnHistories.COLUMNS,
        SchemaReports.SCHEMAS,
        ContainerQueues.CONTAINER_QUEUES,
        ContainerQueues.QUEUE);
  }

  private void fireTimers() {
    if (timers.fireDue(this::onDue)) {
      moreTimers.schedule();
    }
  }

  private void onDue(Command command) {
    if (command.scan().trigger() == Trigger.DEADLINE) {
      deadlines.onMissed(command.container());
    }
    containerQueues.add(command);
  }

  private void onCommand(CommandEnvelope envelope) {
    Optional.ofNullable(envelope.monitor()).ifPresent(this::onMonitor);
    if (envelope.command() instanceof Load load && !isRepeat(load)) {
      commits.onReported(load);
    }
    take(envelope.command());
  }

  private void take(Command command) {
    Scan scan = command.scan();
    if (command instanceof AbortRequest) {
      seen.put(keyOf(scan), new SeenCommand(scan.attempt(), task.now(), true, null));
      containerQueues.abort(scan);
      return;
    }
    boolean repeat = isRepeat(command);
    if (command instanceof Load load) {
      task.publish(topics.replies(), new CommandReply.Received(scan, load.numbers()));
    }
    if (repeat) {
      return;
    }
    String numbers = command instanceof Load load ? load.numbers() : null;
    seen.put(keyOf(scan), new SeenCommand(scan.attempt(), task.now(), false, numbers));
    if (command instanceof Load load) {
      registry.update(load.container(), state -> state.afterLoad(load.occurredAt()));
      deadlines.onLoad(load);
    }
    if (command instanceof HistoryImport history) {
      completer.imported(history);
    } else {
      containerQueues.add(command);
    }
  }

  /** An attempt of a load that comes again with other numbers is refused, as a dead letter. */
  private boolean isRepeat(Command command) {
    long attempt = command.scan().attempt();
    SeenCommand earlier = seen.get(keyOf(command.scan())).orElse(null);
    if (earlier == null || earlier.attempt() != attempt) {
      return earlier != null && earlier.attempt() > attempt;
    }
    String numbers = earlier.numbers();
    if (command instanceof Load load && numbers != null && !numbers.equals(load.numbers())) {
      throw load.conflictWith(numbers);
    }
    return true;
  }

  private void onAnswer(MeasureResponse response) {
    NameLookup lookup = response.lookup();
    if (lookup != null) {
      task.publish(topics.nameLookups(), lookup);
      return;
    }
    if (CommitLoads.isFor(response)) {
      commits.onAnswer(response);
      return;
    }
    Canary.answering(response.requestId(), response.container())
        .ifPresentOrElse(
            canary -> task.publish(topics.canaries(), canary),
            () -> containerQueues.onAnswer(response));
  }

  /** It takes no queue: if a worker loses it, the next will do as well. */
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
    return scan.operationId() != null
        && seen.get(keyOf(scan)).filter(SeenCommand::aborted).isPresent();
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
