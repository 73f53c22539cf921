package io.plimsoll.catalog.ingestion;

import io.plimsoll.core.input.Text;
import io.plimsoll.runtime.kafka.KafkaClients;
import io.plimsoll.runtime.metrics.ConsumerLag;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.roles.Health;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that feeds the ingestion. */
public final class IngestionThread implements AutoCloseable {
  static final String CONSUMER = "catalog";

  private static final Logger LOG = LoggerFactory.getLogger(IngestionThread.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private static final Duration EXPIRY_INTERVAL = Duration.ofMinutes(1);

  private final Consumer<byte[], byte[]> consumer;
  private final Ingestion ingestion;
  private final IngestionLoop loop;
  private final Thread thread = new Thread(this::run, "catalog-ingestion");
  private volatile boolean closing;
  private volatile Health health = Health.WAITING;
  private boolean failing;

  private long expiredAtNanos = System.nanoTime();

  private IngestionThread(Consumer<byte[], byte[]> consumer, Ingestion ingestion) {
    this.consumer = consumer;
    this.ingestion = ingestion;
    this.loop = new IngestionLoop(consumer, ingestion);
  }

  public static IngestionThread start(KafkaClients kafka, Ingestion ingestion) {
    IngestionThread ingestionThread =
        new IngestionThread(
            new KafkaConsumer<>(
                kafka.consumer(CONSUMER), new ByteArrayDeserializer(), new ByteArrayDeserializer()),
            ingestion);
    ingestionThread.thread.start();
    ConsumerLag.watch(CONSUMER, ingestionThread.consumer::metrics);
    return ingestionThread;
  }

  public Health health() {
    return thread.isAlive() ? health : Health.DEAD;
  }

  @Override
  public void close() {
    closing = true;
    consumer.wakeup();
    try {
      thread.join(10_000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    consumer.subscribe(ingestion.topicNames(), loop);
    ingestion.topicNames().forEach(topic -> ServiceMeter.DEAD_LETTERS.counter(CONSUMER, topic));
    while (!closing) {
      try {
        step();
        failing = false;
      } catch (WakeupException e) {
        break;
      } catch (RuntimeException e) {
        if (!failing) {
          LOG.warn(
              "The catalog falls behind until this passes: {}",
              Text.shortened(String.valueOf(e.getMessage())));
        }
        failing = true;
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
    consumer.close(
        CloseOptions.timeout(Duration.ofSeconds(2))
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
  }

  private void step() {
    loop.step();
    health = consumer.groupMetadata().generationId() > 0 ? Health.READY : Health.WAITING;
    // A backlog of expired rows takes turns with the records, so neither starves the other.
    if (ingestion.hasMoreToExpire()
        || System.nanoTime() - expiredAtNanos > EXPIRY_INTERVAL.toNanos()) {
      expiredAtNanos = System.nanoTime();
      ingestion.expireEntries();
    }
  }
}
