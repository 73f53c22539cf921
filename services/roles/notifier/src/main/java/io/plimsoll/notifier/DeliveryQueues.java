package io.plimsoll.notifier;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.notices.Delivery;
import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.core.notices.Message;
import io.plimsoll.notifier.transports.DeliveryAttempt;
import io.plimsoll.notifier.transports.DeliveryExecutor;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.notifications.NoticeMapping;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A queue for each destination, with one attempt in flight. A message leaves only once its
 * destination has taken or refused it. Attempts run off the stream's thread, so one that hangs
 * holds up no other queue.
 */
final class DeliveryQueues {
  private static final Logger LOG = LoggerFactory.getLogger(DeliveryQueues.class);
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
  private static final Set<Integer> MAY_BLAME_THE_MESSAGE = Set.of(400, 422, 500, 504);
  private static final int ATTEMPTS_BEFORE_YIELDING = 10;
  private static final int LOOK_AHEAD = 20;

  private record Flight(
      String key, Delivery delivery, boolean test, CompletableFuture<DeliveryAttempt> receipt) {}

  private final TaskContext task;
  private final Topic<Delivery> deliveries;
  private final DeduplicationStore deduplication;
  private final DeliveryExecutor executor;

  /** By destination, whether it is a test, and arrival. */
  private final PrefixedStore<Delivery> queued;

  private final PrefixedStore<Message> messages;

  /** The destinations that have a queue. */
  private final PrefixedStore<Long> busy;

  private final Map<String, Flight> flights = new HashMap<>();

  DeliveryQueues(
      TaskContext task,
      Topic<Delivery> deliveries,
      DeduplicationStore deduplication,
      DeliveryExecutor executor) {
    this.task = task;
    this.deliveries = deliveries;
    this.deduplication = deduplication;
    this.executor = executor;
    this.queued = new PrefixedStore<>(task, "queued", NoticeMapping.DELIVERY);
    this.messages = new PrefixedStore<>(task, "messages", NoticeMapping.MESSAGE);
    this.busy = new PrefixedStore<>(task, "busy", Codec.LONG);
  }

  /**
   * A message is queued only when it is read back, committed: no crash can then change its id or
   * its contents.
   */
  void onDelivery(Delivery delivery) {
    Message message = delivery.message();
    if (message == null
        || deduplication.predatesFirstStart(delivery.changedAt())
        || !deduplication.add("delivery", delivery.id(), delivery.changedAt().toEpochMilli())) {
      return;
    }
    // Someone waits for a test, so it goes first.
    String key =
        Keys.of(delivery.destination(), message.isTest() ? 0 : 1, deduplication.nextPlace());
    queued.put(key, delivery.withoutMessage());
    messages.put(key, message);
    busy.put(delivery.destination(), 0L);
  }

  /**
   * Starts at most one attempt for each destination, so calling it once a second keeps to Slack's
   * rate.
   */
  void advance() {
    for (TypedStore.Entry<Long> entry : busy.all()) {
      String destination = entry.key();
      Flight flight = flights.get(destination);
      if (flight != null && flight.receipt().isDone()) {
        flights.remove(destination);
        land(flight);
      }
      if (!flights.containsKey(destination)) {
        launchNext(destination);
      }
    }
  }

  private void launchNext(String destination) {
    List<TypedStore.Entry<Delivery>> first = queued.first(Keys.prefix(destination), LOOK_AHEAD);
    if (first.isEmpty()) {
      busy.delete(destination);
    }
    for (TypedStore.Entry<Delivery> entry : first) {
      Delivery delivery = entry.value();
      if (!requireNonNullElse(delivery.nextAttemptAt(), Instant.MIN).isAfter(task.now())) {
        Message message = messages.get(entry.key()).orElseThrow();
        flights.put(
            destination,
            new Flight(
                entry.key(), delivery, message.isTest(), executor.send(destination, message)));
        return;
      }
      if (!mayBeAtFault(delivery)) {
        return;
      }
    }
  }

  /**
   * A receiver that keeps failing may be failing on this message alone, so those behind it may
   * pass.
   */
  private static boolean mayBeAtFault(Delivery delivery) {
    return delivery.attempts() >= ATTEMPTS_BEFORE_YIELDING
        && MAY_BLAME_THE_MESSAGE.contains(requireNonNullElse(delivery.code(), 0));
  }

  private void land(Flight flight) {
    DeliveryAttempt receipt = flight.receipt().join();
    Delivery before = flight.delivery();
    DeliveryStatus status =
        flight.test() && !receipt.status().hasEnded() ? DeliveryStatus.FAILED : receipt.status();
    Delivery after =
        new Delivery(
            before.id(),
            before.destination(),
            status,
            task.now(),
            before.attempts() + 1,
            status.hasEnded() ? null : task.now().plus(pauseAfter(before.attempts(), receipt)),
            receipt.code(),
            receipt.problem(),
            null);
    if (status.hasEnded()) {
      queued.delete(flight.key());
      messages.delete(flight.key());
    } else {
      queued.put(flight.key(), after);
    }
    task.publish(deliveries, after);
    if (flight.test() && status == DeliveryStatus.DELIVERED) {
      endPause(after.destination());
    }
    ServiceMeter.DELIVERY_ATTEMPTS.counter(after.destination(), status.label()).increment();
    if (after.problem() != null
        && !flight.test()
        && (status.hasEnded() || before.attempts() == 0)) {
      LOG.warn(
          "Message {} to {} is {}: {}",
          after.id(),
          after.destination(),
          status.label(),
          after.problem());
    }
  }

  /** A test that arrives shows that the destination is mended, so its backlog need not wait. */
  private void endPause(String destination) {
    queued
        .first(Keys.prefix(destination), LOOK_AHEAD)
        .forEach(it -> queued.put(it.key(), it.value().dueNow()));
  }

  private static Duration pauseAfter(int earlierAttempts, DeliveryAttempt receipt) {
    Duration doubled = FIRST_PAUSE.multipliedBy(1L << Math.min(earlierAttempts, Short.SIZE));
    return Collections.max(
        List.of(Collections.min(List.of(doubled, LONGEST_PAUSE)), receipt.retryAfter()));
  }
}
