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
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.notifications.NoticeMapping;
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
  private static final Duration INITIAL_BACKOFF = Duration.ofSeconds(2);
  private static final Duration MAX_BACKOFF = Duration.ofMinutes(5);
  private static final Set<Integer> POISON_MESSAGE_CODES = Set.of(400, 422, 500, 504);
  private static final int ATTEMPTS_BEFORE_YIELDING = 10;
  private static final int LOOK_AHEAD = 20;

  private record PendingAttempt(
      String key, Delivery delivery, boolean test, CompletableFuture<DeliveryAttempt> result) {}

  private final TaskContext task;
  private final Topic<Delivery> deliveries;
  private final DeduplicationStore deduplication;
  private final DeliveryExecutor executor;

  /** By destination, whether it is a test, and arrival. */
  private final PrefixedStore<Delivery> queued;

  private final PrefixedStore<Message> messages;

  /** The destinations that have a queue. */
  private final PrefixedStore<Long> busy;

  private final Map<String, PendingAttempt> inFlight = new HashMap<>();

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
        Keys.of(delivery.destination(), message.isTest() ? 0 : 1, deduplication.nextSequence());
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
      PendingAttempt pending = inFlight.get(destination);
      if (pending != null && pending.result().isDone()) {
        inFlight.remove(destination);
        complete(pending);
      }
      if (!inFlight.containsKey(destination)) {
        startNext(destination);
      }
    }
  }

  private void startNext(String destination) {
    List<TypedStore.Entry<Delivery>> first = queued.first(Keys.prefix(destination), LOOK_AHEAD);
    if (first.isEmpty()) {
      busy.delete(destination);
    }
    for (TypedStore.Entry<Delivery> entry : first) {
      Delivery delivery = entry.value();
      if (!requireNonNullElse(delivery.nextAttemptAt(), Instant.MIN).isAfter(task.now())) {
        Message message = messages.get(entry.key()).orElseThrow();
        inFlight.put(
            destination,
            new PendingAttempt(
                entry.key(), delivery, message.isTest(), executor.send(destination, message)));
        return;
      }
      if (!mayBePoisonMessage(delivery)) {
        return;
      }
    }
  }

  /**
   * A receiver that keeps failing may be failing on this message alone, so those behind it may
   * pass.
   */
  private static boolean mayBePoisonMessage(Delivery delivery) {
    return delivery.attempts() >= ATTEMPTS_BEFORE_YIELDING
        && POISON_MESSAGE_CODES.contains(requireNonNullElse(delivery.code(), 0));
  }

  private void complete(PendingAttempt pending) {
    DeliveryAttempt result = pending.result().join();
    Delivery before = pending.delivery();
    DeliveryStatus status =
        pending.test() && !result.status().hasEnded() ? DeliveryStatus.FAILED : result.status();
    Delivery after =
        new Delivery(
            before.id(),
            before.destination(),
            status,
            task.now(),
            before.attempts() + 1,
            status.hasEnded() ? null : task.now().plus(backoffAfter(before.attempts(), result)),
            result.code(),
            result.problem(),
            null);
    if (status.hasEnded()) {
      queued.delete(pending.key());
      messages.delete(pending.key());
    } else {
      queued.put(pending.key(), after);
    }
    task.publish(deliveries, after);
    if (pending.test() && status == DeliveryStatus.DELIVERED) {
      resetBackoff(after.destination());
    }
    ServiceMeter.DELIVERY_ATTEMPTS.counter(after.destination(), status.label()).increment();
    if (after.problem() != null
        && !pending.test()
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
  private void resetBackoff(String destination) {
    queued
        .first(Keys.prefix(destination), LOOK_AHEAD)
        .forEach(it -> queued.put(it.key(), it.value().dueNow()));
  }

  private static Duration backoffAfter(int earlierAttempts, DeliveryAttempt result) {
    Duration doubled = INITIAL_BACKOFF.multipliedBy(1L << Math.min(earlierAttempts, Short.SIZE));
    return Collections.max(
        List.of(Collections.min(List.of(doubled, MAX_BACKOFF)), result.retryAfter()));
  }
}
