package io.plimsoll.catalog.database;

import io.plimsoll.core.input.Text;
import io.plimsoll.runtime.kafka.Publisher;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets the catalog's changes to Kafka: written with the change, sent in order, at least once. */
public final class Outbox implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
  private static final int BATCH = 500;
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final Database database;
  private final Publisher publisher;
  private final ScheduledExecutorService relay =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "catalog-outbox"));
  private boolean failing;

  public Outbox(Database database, Publisher publisher) {
    this.database = database;
    this.publisher = publisher;
  }

  /**
   * Starts to send what is left over: from before a restart, from an outage, or by another replica.
   */
  public void start() {
    Future<?> unused = relay.scheduleWithFixedDelay(this::sendAll, 0, 500, TimeUnit.MILLISECONDS);
  }

  public static <V> void add(Handle handle, Topic<V> topic, V value) {
    handle.execute(
        "INSERT INTO outbox (topic, record_key, record_value) VALUES (?, ?, ?)",
        topic.name(),
        topic.keyOf(value),
        topic.encode(value));
  }

  /**
   * Runs a transaction, then waits briefly until Kafka has what it added. So a load that a pipeline
   * publishes right after a change sees that change, yet an outage of Kafka blocks no edit.
   */
  public <T> T commitAndSend(Function<Handle, T> work) {
    T result = database.transaction(work);
    CompletableFuture.runAsync(this::sendAll, relay)
        .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    return result;
  }

  private void sendAll() {
    try {
      int sent;
      do {
        sent = database.onOneReplica(this::sendBatch);
      } while (sent == BATCH);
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
    record Pending(long id, CompletableFuture<Void> acknowledged) {}
    List<Pending> batch =
        handle
            .select(
                "SELECT id, topic, record_key, record_value FROM outbox ORDER BY id LIMIT ?", BATCH)
            .map(
                (row, context) ->
                    new Pending(
                        row.getLong(1), send(row.getString(2), row.getString(3), row.getBytes(4))))
            .list();
    if (batch.isEmpty()) {
      return 0;
    }
    batch.forEach(pending -> pending.acknowledged().join());
    handle
        .createUpdate("DELETE FROM outbox WHERE id IN (<ids>)")
        .bindList("ids", batch.stream().map(Pending::id).toList())
        .execute();
    return batch.size();
  }

  /** Gives up at a send that has already failed: each further one would wait for Kafka in turn. */
  private CompletableFuture<Void> send(String topic, String key, byte[] value) {
    CompletableFuture<Void> acknowledged = publisher.publish(topic, key, value);
    if (acknowledged.isCompletedExceptionally()) {
      acknowledged.join();
    }
    return acknowledged;
  }

  @Override
  public void close() {
    relay.shutdownNow();
  }
}
