package io.plimsoll.catalog.database;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.Text;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets the catalog's changes to Kafka: written with the change, sent in order, at least once.
 *
 * <p>What Kafka refuses is kept and tried again, and holds up nothing else. A topic that is missing
 * or forbidden waits as a whole, so its records stay in order. A record that is too large or
 * invalid waits alone.
 */
public final class Outbox implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
  private static final int BATCH = 500;
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private static final Duration RETRY = Duration.ofSeconds(30);

  private final Database database;
  private final Publisher publisher;
  private final ScheduledExecutorService relay =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "catalog-outbox"));
  private final Set<String> compacted;
  private final Clock clock;
  private final Map<String, Instant> pausedUntil = new HashMap<>();
  private boolean failing;

  public Outbox(Database database, Publisher publisher, Topics topics, Clock clock) {
    this.database = database;
    this.publisher = publisher;
    this.compacted =
        topics.all().stream().filter(Topic::compacted).map(Topic::name).collect(Collectors.toSet());
    this.clock = clock;
  }

  /**
   * Starts to send what is left over: from before a restart, from an outage, or by another replica.
   */
  public void start() {
    Future<?> unused = relay.scheduleWithFixedDelay(this::sendAll, 0, 500, TimeUnit.MILLISECONDS);
  }

  public static <V> void add(Handle handle, Topic<V> topic, V value) {
    new OutboxRows(handle).add(topic.name(), topic.keyOf(value), topic.encode(value));
  }

  /**
   * Runs a transaction, then waits briefly until Kafka has what it added. So a load that a pipeline
   * publishes right after a change sees that change, yet an outage of Kafka blocks no edit.
   */
  public <T> T commitAndSend(Function<Handle, T> work) {
    T result = database.transaction(work);
    flush();
    return result;
  }

  /** Waits briefly until Kafka has what has been committed. */
  public void flush() {
    CompletableFuture.runAsync(this::sendAll, relay)
        .completeOnTimeout(null, TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void sendAll() {
    try {
      int taken;
      do {
        taken = database.onOneReplica(this::sendBatch);
      } while (taken == BATCH);
      failing = false;
    } catch (RuntimeException e) {
      if (!failing && !relay.isShutdown()) {
        LOG.warn(
            "Changes are kept until Kafka and the catalog's database answer: {}",
            Text.shortened(String.valueOf(e.getMessage())));
      }
      failing = true;
    }
  }

  private int sendBatch(Handle handle) {
    Instant now = clock.instant();
    pausedUntil.values().removeIf(until -> !until.isAfter(now));
    List<OutboxRows.Row> due = new OutboxRows(handle).due(now, pausedUntil.keySet(), BATCH);
    Map<OutboxRows.Row, CompletableFuture<Void>> inFlight = new LinkedHashMap<>();
    List<OutboxRows.Row> refused = new ArrayList<>();
    for (OutboxRows.Row row : due) {
      if (!pausedUntil.containsKey(row.topic())) {
        CompletableFuture<Void> sending = publisher.publish(row.topic(), row.key(), row.value());
        // A send that has already failed is looked at now: each further one would wait for Kafka in
        // turn.
        if (!sending.isCompletedExceptionally() || isTaken(row, sending, refused)) {
          inFlight.put(row, sending);
        }
      }
    }
    inFlight.entrySet().removeIf(it -> !isTaken(it.getKey(), it.getValue(), refused));
    if (!inFlight.isEmpty() || !refused.isEmpty()) {
      database.transaction(
          writing -> record(new OutboxRows(writing), List.copyOf(inFlight.keySet()), refused));
    }
    return due.size();
  }

  /** Waits for Kafka's answer. A refusal is noted, and an outage is thrown. */
  private boolean isTaken(
      OutboxRows.Row row, CompletableFuture<Void> sending, List<OutboxRows.Row> refused) {
    try {
      sending.join();
      return true;
    } catch (CompletionException e) {
      String reason =
          Text.shortened(String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()));
      if (isCausedBy(
          e,
          RecordTooLargeException.class,
          RecordBatchTooLargeException.class,
          InvalidRecordException.class)) {
        refused.add(row);
        LOG.warn(
            "Kafka refuses the record for {} on {}, which is kept: {}",
            Text.quoted(row.key()),
            row.topic(),
            reason);
      } else if (!isCausedBy(
          e,
          TopicAuthorizationException.class,
          UnknownTopicOrPartitionException.class,
          InvalidTopicException.class)) {
        throw e;
      } else if (pausedUntil.put(row.topic(), clock.instant().plus(RETRY)) == null) {
        LOG.warn("Kafka refuses the topic {}, whose records are kept: {}", row.topic(), reason);
      }
      return false;
    }
  }

  private int record(OutboxRows rows, List<OutboxRows.Row> sent, List<OutboxRows.Row> refused) {
    refused.forEach(row -> rows.postpone(row, clock.instant().plus(RETRY)));
    // Sent after a newer one, an old record would be the one that compaction keeps.
    rows.deleteReplacedBy(
        Stream.concat(sent.stream(), refused.stream())
            .filter(row -> compacted.contains(row.topic()))
            .toList());
    rows.delete(sent);
    return sent.size();
  }

  private static boolean isCausedBy(Throwable failure, Class<?>... kinds) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(cause -> Stream.of(kinds).anyMatch(kind -> kind.isInstance(cause)));
  }

  @Override
  public void close() {
    relay.shutdownNow();
  }
}
