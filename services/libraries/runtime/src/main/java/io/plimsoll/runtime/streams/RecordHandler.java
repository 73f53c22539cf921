package io.plimsoll.runtime.streams;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.schemas.registry.RegistryUnavailableException;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.messages.ReceivedRecord;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SerializationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes a record and has it handled, all or nothing. One that cannot be becomes a dead letter.
 * Streams' own handlers can neither write one in the transaction nor tell an outage from bad input.
 */
final class RecordHandler {
  private static final Logger LOG = LoggerFactory.getLogger(RecordHandler.class);

  /** When this gives up the thread is replaced, and the new one starts from the same record. */
  private static final FailsafeExecutor<Object> WHILE_REGISTRY_IS_DOWN =
      Failsafe.with(
          RetryPolicy.builder()
              .handle(RegistryUnavailableException.class)
              .withBackoff(Duration.ofMillis(200), Duration.ofSeconds(2))
              .withMaxAttempts(-1)
              .withMaxDuration(Duration.ofMinutes(2))
              .build());

  private final String application;
  private final UnitOfWork unit;
  private final TaskProgress progress;
  private final Clock clock;
  private final Consumer<DeadLetterRecord> deadLetters;

  RecordHandler(
      String application,
      UnitOfWork unit,
      TaskProgress progress,
      Clock clock,
      Consumer<DeadLetterRecord> deadLetters) {
    this.application = application;
    this.unit = unit;
    this.progress = progress;
    this.clock = clock;
    this.deadLetters = deadLetters;
  }

  <V> void handle(Topic<V> topic, ReceivedRecord record, Consumer<V> handler) {
    try {
      V value = decode(topic, record);
      run(() -> handler.accept(value));
    } catch (RuntimeException e) {
      reject(record, e);
    }
  }

  void handle(ReceivedRecord record, Runnable handler) {
    try {
      run(handler);
    } catch (RuntimeException e) {
      reject(record, e);
    }
  }

  boolean attempt(String what, Runnable work) {
    try {
      run(work);
      return true;
    } catch (RuntimeException e) {
      if (isOutage(e)) {
        throw e;
      }
      LOG.error("{} could not be handled", what, e);
      return false;
    }
  }

  private static boolean isOutage(RuntimeException e) {
    return e instanceof KafkaException && !(e instanceof SerializationException);
  }

  private void run(Runnable handler) {
    unit.atomically(() -> progress.time(handler));
  }

  private static <V> V decode(Topic<V> topic, ReceivedRecord record) {
    try {
      return topic.decode(record.valueBytes());
    } catch (RegistryUnavailableException e) {
      LOG.warn("{}. {} waits for it.", e.getMessage(), topic.name());
      return WHILE_REGISTRY_IS_DOWN.get(() -> topic.decode(record.valueBytes()));
    }
  }

  private void reject(ReceivedRecord record, RuntimeException e) {
    if (isOutage(e)) {
      throw e;
    }
    String topic = record.origin().topic();
    if (!(e instanceof InvalidInputException || e instanceof SerializationException)) {
      LOG.error("A record of {} could not be handled", topic, e);
    }
    ServiceMeter.DEAD_LETTERS.counter(application, topic).increment();
    deadLetters.accept(
        DeadLetterRecord.of(
            record.origin(),
            record.keyBytes(),
            record.valueBytes(),
            e,
            Instant.ofEpochMilli(clock.millis())));
  }
}
