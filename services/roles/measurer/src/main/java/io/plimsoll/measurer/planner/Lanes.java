package io.plimsoll.measurer.planner;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.DryRun;
import io.plimsoll.core.scans.Load;
import io.plimsoll.core.scans.Plan;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.Trial;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.Answer;
import io.plimsoll.wire.messages.Dispatch;
import io.plimsoll.wire.messages.MeasureRequest;
import io.plimsoll.wire.stores.Lane;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives each container one reading in flight, and queues its other commands behind that in order.
 * Workers keep nothing: a request that one of them lost is simply sent again from here.
 */
final class Lanes {
  static final StoreDefinition<Lane> LANES = new StoreDefinition<>("lanes", Lane.CODEC);
  static final StoreDefinition<Dispatch> QUEUE =
      new StoreDefinition<>("waiting-commands", Dispatch.CODEC);
  static final int MAX_WAITING = 50_000;

  /** Keeps the transaction that answers them short. */
  private static final int MAX_SHARING = 1_000;

  private static final int CHASE_BATCH = 1_000;
  private static final Duration SHORTEST_PATIENCE = Duration.ofSeconds(10);
  private static final Duration LONGEST_PATIENCE = Duration.ofMinutes(1);

  private final Task task;
  private final Topic<MeasureRequest> requests;
  private final Duration deadline;
  private final Watchlist watchlist;
  private final Conclusions conclusions;
  private final Predicate<Scan> aborted;
  private final Store<Lane> lanes;
  private final Store<Dispatch> queue;

  Lanes(
      Task task,
      Topic<MeasureRequest> requests,
      Duration deadline,
      Watchlist watchlist,
      Conclusions conclusions,
      Predicate<Scan> aborted) {
    this.task = task;
    this.requests = requests;
    this.deadline = deadline;
    this.watchlist = watchlist;
    this.conclusions = conclusions;
    this.aborted = aborted;
    this.lanes = task.store(LANES);
    this.queue = task.store(QUEUE);
  }

  void add(Command command) {
    ContainerName container = command.container();
    Lane lane = lanes.get(container.toString()).orElse(null);
    if (lane == null) {
      Plan plan = plan(command);
      if (!endsWithoutQuery(plan)) {
        queue.put(place(container, 0), new Dispatch(command, null));
        request(plan, 0, 1);
      }
    } else if (lane.length() - lane.answered() < MAX_WAITING) {
      queue.put(place(container, lane.tail()), new Dispatch(command, null));
      // A load must not wait while its container's cycle reading queues behind thousands of others.
      if (!lane.request().urgent() && isUrgent(command)) {
        lane = lane.hurried();
        task.publish(requests, lane.request());
      }
      lanes.put(container.toString(), lane.longerByOne());
    } else {
      conclusions.conclude(
          plan(command),
          Reading.failed(task.now(), "50,000 loads already wait for this container to be read."),
          null,
          false);
    }
  }

  /** The first answer to a request wins; any other is to a copy that was sent again. */
  void onAnswer(Answer answer) {
    Lane lane = inFlight(answer.container(), answer.requestId()).orElse(null);
    if (lane == null) {
      return;
    }
    SyncPage page = answer.page();
    if (page != null) {
      conclusions.found(commandAt(answer.container(), lane.head()).scan(), page);
    } else {
      finish(lane, answer.reading(), answer.description());
    }
  }

  /**
   * Stops the scan if it is being read. If it still waits, it is passed over when its turn comes.
   */
  void abort(Scan scan) {
    inFlight(scan.container(), requestId(scan))
        .ifPresent(
            lane -> {
              task.publish(requests, lane.request().cancelled());
              advance(scan.container(), lane.head(), lane.tail());
            });
  }

  void chaseOverdue() {
    Instant now = task.now();
    for (Store.Entry<Lane> entry : lanes.nextBatch(CHASE_BATCH)) {
      Lane lane = entry.value();
      boolean clockWentBack = lane.dueAt().isAfter(now.plus(LONGEST_PATIENCE));
      if (!now.isBefore(lane.request().deadline())) {
        finish(lane, lane.request().expired(now), null);
      } else if (!now.isBefore(lane.dueAt()) || clockWentBack) {
        Duration waited = Duration.between(lane.requestedAt(), now).abs();
        lanes.put(
            entry.key(),
            lane.dueAgainAt(now.plus(Collections.min(List.of(waited, LONGEST_PATIENCE)))));
        task.publish(requests, lane.request());
      }
    }
  }

  private void finish(Lane lane, Reading reading, @Nullable Description description) {
    ContainerName container = lane.request().container();
    long next = lane.head() + lane.answered();
    for (long number = lane.head(); number < next; number++) {
      Plan plan = watchlist.plan(commandAt(container, number), lane.monitor());
      if (number == lane.head()) {
        conclusions.queried(plan, reading);
      }
      conclusions.conclude(plan, reading, description, number == next - 1);
      queue.delete(place(container, number));
    }
    advance(container, next, lane.tail());
  }

  /** Works through the queue up to the first command that needs a worker. */
  private void advance(ContainerName container, long from, long tail) {
    for (long head = from; head < tail; head++) {
      Plan plan = plan(commandAt(container, head));
      if (!aborted.test(plan.command().scan()) && !endsWithoutQuery(plan)) {
        request(plan, head, tail);
        return;
      }
      queue.delete(place(container, head));
    }
    lanes.delete(container.toString());
  }

  private boolean endsWithoutQuery(Plan plan) {
    if (plan.needsDatastore()) {
      return false;
    }
    conclusions.conclude(plan, plan.unqueried(), null, true);
    return true;
  }

  /**
   * Asks for one reading for the command at the head, and for those behind it that can share it.
   */
  private void request(Plan plan, long head, long tail) {
    Command first = plan.command();
    ContainerName container = first.container();
    int sharing = 1;
    while (head + sharing < tail
        && sharing < MAX_SHARING
        && plan.canShareWith(commandAt(container, head + sharing))) {
      sharing++;
    }
    Instant now = task.now();
    boolean urgent = isUrgent(first) || tail - head > 1;
    MeasureRequest request =
        new MeasureRequest(
            requestId(first.scan()),
            workOf(plan),
            container,
            plan.settingsToRead(),
            plan.survey(),
            urgent,
            now.plus(deadline));
    // Among thousands, an answer is more likely late than lost, and asking again counts again.
    Instant dueAt = now.plus(urgent ? SHORTEST_PATIENCE : LONGEST_PATIENCE);
    lanes.put(
        container.toString(), new Lane(head, tail, sharing, request, plan.monitor(), now, dueAt));
    task.publish(requests, request);
  }

  private Optional<Lane> inFlight(ContainerName container, String requestId) {
    return lanes.get(container.toString()).filter(lane -> lane.request().id().equals(requestId));
  }

  private Plan plan(Command command) {
    return watchlist.plan(command, watchlist.monitorOf(command.container()));
  }

  private Command commandAt(ContainerName container, long number) {
    return queue.get(place(container, number)).orElseThrow().command();
  }

  /**
   * A pipeline waits on a load, and a person on a trial or a dry run. Everything else comes in
   * thousands.
   */
  private static boolean isUrgent(Command command) {
    return command instanceof Load
        || (command instanceof Trial trial && !trial.isRetry())
        || command instanceof DryRun;
  }

  private static MeasureRequest.Work workOf(Plan plan) {
    Command command = plan.command();
    return switch (command.kind()) {
      case LOAD, SCAN, DRY_RUN, CYCLE, IMPORT, REBASELINE, ABORT -> MeasureRequest.Work.READ;
      case TRIAL ->
          switch (((Trial) command).aim()) {
            case VET -> MeasureRequest.Work.VET;
            case ACCOUNT -> MeasureRequest.Work.ACCOUNT;
            case CONFIRM, RESTORE -> MeasureRequest.Work.VALIDATE;
          };
      // With no time column, it finds the columns to suggest.
      case BACKFILL ->
          plan.series().isEmpty() ? MeasureRequest.Work.VALIDATE : MeasureRequest.Work.READ;
      case PROFILE -> MeasureRequest.Work.PROFILE;
      case SYNC -> MeasureRequest.Work.DISCOVER;
    };
  }

  private static String requestId(Scan scan) {
    return Keys.of(scan.container(), scan.identity(), scan.attempt());
  }

  private static String place(ContainerName container, long number) {
    return Keys.of(container, Keys.ordered(number));
  }
}
