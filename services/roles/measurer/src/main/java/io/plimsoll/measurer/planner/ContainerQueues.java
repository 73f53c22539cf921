package io.plimsoll.measurer.planner;

import io.plimsoll.core.commands.Command;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.schema.TableSchema;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.measurer.messages.MeasureResponse;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.MeasureRequest;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives each container one reading in flight, and queues its other commands behind that in order.
 * Workers keep nothing: a request that one of them lost is simply sent again from here.
 */
final class ContainerQueues {
  static final StoreDefinition<ContainerQueue> CONTAINER_QUEUES =
      new StoreDefinition<>("lanes", ContainerQueue.CODEC);
  static final StoreDefinition<CommandEnvelope> QUEUE =
      new StoreDefinition<>("waiting-commands", CommandEnvelope.CODEC);
  static final int MAX_WAITING = 50_000;

  /** Keeps the transaction that answers them short. */
  private static final int MAX_SHARING = 1_000;

  private static final int CHASE_BATCH = 1_000;
  private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(1);

  private final TaskContext task;
  private final Topic<MeasureRequest> requests;
  private final Duration deadline;
  private final ContainerRegistry registry;
  private final CommandCompleter completer;
  private final TableReports reports;
  private final SchemaReports schemas;
  private final Predicate<Scan> aborted;
  private final TypedStore<ContainerQueue> containerQueues;
  private final TypedStore<CommandEnvelope> queue;

  ContainerQueues(
      TaskContext task,
      Topic<MeasureRequest> requests,
      Duration deadline,
      ContainerRegistry registry,
      CommandCompleter completer,
      TableReports reports,
      SchemaReports schemas,
      Predicate<Scan> aborted) {
    this.task = task;
    this.requests = requests;
    this.deadline = deadline;
    this.registry = registry;
    this.completer = completer;
    this.reports = reports;
    this.schemas = schemas;
    this.aborted = aborted;
    this.containerQueues = task.store(CONTAINER_QUEUES);
    this.queue = task.store(QUEUE);
  }

  void add(Command command) {
    ContainerName container = command.container();
    ContainerQueue containerQueue = containerQueues.get(container.toString()).orElse(null);
    if (containerQueue == null) {
      ReadingPlan plan = plan(command);
      if (!endsWithoutQuery(plan)) {
        queue.put(place(container, 0), new CommandEnvelope(command, null));
        request(plan, 0, 1);
      }
    } else if (containerQueue.length() - containerQueue.answered() < MAX_WAITING) {
      queue.put(place(container, containerQueue.tail()), new CommandEnvelope(command, null));
      // A load must not wait while its container's cycle reading queues behind thousands of others.
      if (!containerQueue.request().urgent() && command.isUrgent()) {
        containerQueue = containerQueue.hurried();
        task.publish(requests, containerQueue.request());
      }
      containerQueues.put(container.toString(), containerQueue.longerByOne());
    } else {
      completer.conclude(
          plan(command),
          Reading.failed(task.now(), "50,000 loads already wait for this container to be read."),
          null,
          UnaryOperator.identity(),
          false);
    }
  }

  /** The first answer to a request wins; any other is to a copy that was sent again. */
  void onAnswer(MeasureResponse response) {
    ContainerQueue containerQueue =
        inFlight(response.container(), response.requestId()).orElse(null);
    if (containerQueue == null) {
      return;
    }
    SyncPage page = response.page();
    if (page != null) {
      completer.found(commandAt(response.container(), containerQueue.head()).scan(), page);
    } else {
      finish(
          containerQueue,
          response.reading(),
          response.description(),
          response.timeline(),
          response.schema());
    }
  }

  /**
   * Stops the scan if it is being read. If it still waits, it is passed over when its turn comes.
   */
  void abort(Scan scan) {
    inFlight(scan.container(), requestId(scan))
        .ifPresent(
            containerQueue -> {
              task.publish(requests, containerQueue.request().cancelled());
              advance(scan.container(), containerQueue.head(), containerQueue.tail());
            });
  }

  void chaseOverdue() {
    Instant now = task.now();
    for (TypedStore.Entry<ContainerQueue> entry : containerQueues.nextBatch(CHASE_BATCH)) {
      ContainerQueue containerQueue = entry.value();
      boolean clockWentBack = containerQueue.dueAt().isAfter(now.plus(LONGEST_TIMEOUT));
      if (!now.isBefore(containerQueue.request().deadline())) {
        finish(containerQueue, containerQueue.request().expired(now), null, null, null);
      } else if (!now.isBefore(containerQueue.dueAt()) || clockWentBack) {
        Duration waited = Duration.between(containerQueue.requestedAt(), now).abs();
        containerQueues.put(
            entry.key(),
            containerQueue.dueAgainAt(now.plus(Collections.min(List.of(waited, LONGEST_TIMEOUT)))));
        task.publish(requests, containerQueue.request());
      }
    }
  }

  private void finish(
      ContainerQueue containerQueue,
      Reading reading,
      @Nullable ContainerDescription description,
      @Nullable Timeline timeline,
      @Nullable TableSchema schema) {
    ContainerName container = containerQueue.request().container();
    long next = containerQueue.head() + containerQueue.answered();
    UnaryOperator<Reading> report = UnaryOperator.identity();
    for (long number = containerQueue.head(); number < next; number++) {
      ReadingPlan plan = registry.plan(commandAt(container, number), containerQueue.monitor());
      if (number == containerQueue.head()) {
        completer.queried(plan, reading);
        report = reports.take(plan, reading, timeline);
        report = schemas.take(plan, reading, schema, report);
      }
      completer.conclude(plan, reading, description, report, number == next - 1);
      queue.delete(place(container, number));
    }
    advance(container, next, containerQueue.tail());
  }

  /** Works through the queue up to the first command that needs a worker. */
  private void advance(ContainerName container, long from, long tail) {
    for (long head = from; head < tail; head++) {
      ReadingPlan plan = plan(commandAt(container, head));
      if (!aborted.test(plan.command().scan()) && !endsWithoutQuery(plan)) {
        request(plan, head, tail);
        return;
      }
      queue.delete(place(container, head));
    }
    containerQueues.delete(container.toString());
  }

  private boolean endsWithoutQuery(ReadingPlan plan) {
    if (plan.needsDatastore()) {
      return false;
    }
    Reading reading = plan.unqueried();
    completer.conclude(plan, reading, null, reports.take(plan, reading, null), true);
    return true;
  }

  /**
   * Asks for one reading for the command at the head, and for those behind it that can share it.
   */
  private void request(ReadingPlan plan, long head, long tail) {
    Command first = plan.command();
    ContainerName container = first.container();
    int sharing = 1;
    while (head + sharing < tail
        && sharing < MAX_SHARING
        && first.canShareReadingWith(commandAt(container, head + sharing), plan.monitor())) {
      sharing++;
    }
    Instant now = task.now();
    boolean urgent = first.isUrgent() || tail - head > 1;
    MeasureRequest request =
        new MeasureRequest(
            requestId(first.scan()),
            first.work(plan.monitor()),
            container,
            plan.settingsToRead(),
            plan.readingRequest(),
            urgent,
            now.plus(deadline));
    // Among thousands, an answer is more likely late than lost, and asking again counts again.
    Instant dueAt = now.plus(urgent ? SHORTEST_TIMEOUT : LONGEST_TIMEOUT);
    containerQueues.put(
        container.toString(),
        new ContainerQueue(head, tail, sharing, request, plan.monitor(), now, dueAt));
    task.publish(requests, request);
  }

  private Optional<ContainerQueue> inFlight(ContainerName container, String requestId) {
    return containerQueues
        .get(container.toString())
        .filter(containerQueue -> containerQueue.request().id().equals(requestId));
  }

  private ReadingPlan plan(Command command) {
    return registry.plan(command, registry.monitorOf(command.container()));
  }

  private Command commandAt(ContainerName container, long number) {
    return queue.get(place(container, number)).orElseThrow().command();
  }

  private static String requestId(Scan scan) {
    return Keys.of(scan.container(), scan.identity(), scan.attempt());
  }

  private static String place(ContainerName container, long number) {
    return Keys.of(container, Keys.ordered(number));
  }
}
