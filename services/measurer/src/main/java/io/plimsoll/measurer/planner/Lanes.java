package io.plimsoll.measurer.planner;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.Load;
import io.plimsoll.core.scans.Plan;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.Answer;
import io.plimsoll.wire.messages.Dispatch;
import io.plimsoll.wire.messages.MeasureRequest;
import io.plimsoll.wire.stores.Lane;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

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
  private final Topics topics;
  private final Duration deadline;
  private final Function<ContainerName, Monitor> monitors;
  private final Store<Lane> lanes;
  private final Store<Dispatch> queue;

  Lanes(Task task, Topics topics, Duration deadline, Function<ContainerName, Monitor> monitors) {
    this.task = task;
    this.topics = topics;
    this.deadline = deadline;
    this.monitors = monitors;
    this.lanes = task.store(LANES);
    this.queue = task.store(QUEUE);
  }

  void add(Command command) {
    ContainerName container = command.container();
    Lane lane = lanes.get(container.toString()).orElse(null);
    if (lane == null) {
      queue.put(place(container, 0), new Dispatch(command, null));
      request(container, 0, 1);
    } else if (lane.length() - lane.answered() < MAX_WAITING) {
      queue.put(place(container, lane.tail()), new Dispatch(command, null));
      lanes.put(container.toString(), lane.longerByOne());
    } else {
      Reading refused =
          Reading.failed(task.now(), "50,000 loads already wait for this container to be read.");
      task.publish(
          topics.measurements(),
          new Plan(command, monitors.apply(container)).measurement(refused, false));
    }
  }

  /** The first answer to a request wins; any other is to a copy that was sent again. */
  void onAnswer(Answer answer) {
    lanes
        .get(answer.container().toString())
        .filter(lane -> lane.request().id().equals(answer.requestId()))
        .ifPresent(lane -> finish(lane, answer.reading()));
  }

  void chaseOverdue() {
    Instant now = task.now();
    for (Store.Entry<Lane> entry : lanes.nextBatch(CHASE_BATCH)) {
      Lane lane = entry.value();
      if (!now.isBefore(lane.request().deadline())) {
        finish(lane, lane.request().expired(now));
      } else if (!now.isBefore(lane.dueAt())) {
        Duration waited = Duration.between(lane.requestedAt(), now);
        lanes.put(
            entry.key(),
            lane.dueAgainAt(now.plus(Collections.min(List.of(waited, LONGEST_PATIENCE)))));
        task.publish(topics.measureRequests(), lane.request());
      }
    }
  }

  private void finish(Lane lane, Reading reading) {
    ContainerName container = lane.request().container();
    long next = lane.head() + lane.answered();
    for (long number = lane.head(); number < next; number++) {
      Plan plan = new Plan(commandAt(container, number), lane.monitor());
      task.publish(topics.measurements(), plan.measurement(reading, number == next - 1));
      queue.delete(place(container, number));
    }
    if (next == lane.tail()) {
      lanes.delete(container.toString());
    } else {
      request(container, next, lane.tail());
    }
  }

  /**
   * Asks for one reading for the command at the head, and for those behind it that can share it.
   */
  private void request(ContainerName container, long head, long tail) {
    Command first = commandAt(container, head);
    int sharing = 1;
    while (head + sharing < tail
        && sharing < MAX_SHARING
        && canShare(first, commandAt(container, head + sharing))) {
      sharing++;
    }
    Monitor monitor = monitors.apply(container);
    Instant now = task.now();
    String id = Keys.of(container, first.scan().identity(), first.scan().attempt());
    MeasureRequest request =
        new MeasureRequest(id, container, new Plan(first, monitor).series(), now.plus(deadline));
    lanes.put(
        container.toString(),
        new Lane(head, tail, sharing, request, monitor, now, now.plus(SHORTEST_PATIENCE)));
    task.publish(topics.measureRequests(), request);
  }

  private static boolean canShare(Command first, Command next) {
    return first instanceof Load one
        && next instanceof Load other
        && one.backfill() == other.backfill()
        && Objects.equals(one.businessDate(), other.businessDate());
  }

  private Command commandAt(ContainerName container, long number) {
    return queue.get(place(container, number)).orElseThrow().command();
  }

  private static String place(ContainerName container, long number) {
    return Keys.of(container, Keys.ordered(number));
  }
}
