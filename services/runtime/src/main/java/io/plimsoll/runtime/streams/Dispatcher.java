package io.plimsoll.runtime.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import io.micrometer.core.instrument.Counter;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.metrics.Instrument;
import io.plimsoll.schemas.registry.RegistryUnavailableException;
import io.plimsoll.wire.messages.Rejection;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes each record and hands it to the service's logic. It consumes bytes because Streams' own
 * handlers can neither write a dead letter in the transaction nor tell an outage from bad input.
 */
final class Dispatcher<S> implements Processor<byte[], byte[], String, byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  /** When this gives up the thread is replaced, and the new one starts from the same record. */
  private static final FailsafeExecutor<Object> WHILE_REGISTRY_IS_DOWN =
      Failsafe.with(
          RetryPolicy.builder()
              .handle(RegistryUnavailableException.class)
              .withBackoff(Duration.ofMillis(200), Duration.ofSeconds(2))
              .withMaxAttempts(-1)
              .withMaxDuration(Duration.ofMinutes(2))
              .build());

  record Input<S, V>(
      Topic<V> topic, BiConsumer<S, V> handler, @Nullable BiConsumer<S, String> tombstones) {
    void accept(S logic, byte @Nullable [] key, byte @Nullable [] bytes) {
      if (bytes == null && key != null && tombstones != null) {
        tombstones.accept(logic, new String(key, UTF_8));
        return;
      }
      V value;
      try {
        value = topic.decode(bytes);
      } catch (RegistryUnavailableException e) {
        LOG.warn("{}. {} waits for it.", e.getMessage(), topic.name());
        value = WHILE_REGISTRY_IS_DOWN.get(() -> topic.decode(bytes));
      }
      handler.accept(logic, value);
    }
  }

  record Chore<S>(Duration interval, Consumer<S> work) {}

  private final String application;
  private final Topic<Rejection> deadLetters;
  private final Clock clock;
  private final Function<Task, S> factory;
  private final Map<String, Input<S, ?>> inputs;
  private final List<Chore<S>> chores;
  private final Map<String, Counter> handled = new HashMap<>();
  private @Nullable Task task;
  private @Nullable S logic;

  Dispatcher(
      String application,
      Topic<Rejection> deadLetters,
      Clock clock,
      Function<Task, S> factory,
      Map<String, Input<S, ?>> inputs,
      List<Chore<S>> chores) {
    this.application = application;
    this.deadLetters = deadLetters;
    this.clock = clock;
    this.factory = factory;
    this.inputs = inputs;
    this.chores = chores;
  }

  @Override
  public void init(ProcessorContext<String, byte[]> context) {
    for (String topic : inputs.keySet()) {
      handled.put(topic, Instrument.RECORDS.counter(application, topic));
      Instrument.DEAD_LETTERS.counter(application, topic);
    }
    task = new Task(context, clock);
    S created = factory.apply(task);
    logic = created;
    for (Chore<S> chore : chores) {
      context.schedule(
          chore.interval(), PunctuationType.WALL_CLOCK_TIME, time -> chore.work().accept(created));
    }
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    Task current = requireNonNull(task);
    current.begin(record);
    Rejection.Origin origin = current.origin();
    requireNonNull(handled.get(origin.topic())).increment();
    try {
      requireNonNull(inputs.get(origin.topic()))
          .accept(requireNonNull(logic), record.key(), record.value());
    } catch (RuntimeException e) {
      boolean badInput = e instanceof InvalidInputException || e instanceof SerializationException;
      if (!badInput && e instanceof KafkaException) {
        throw e;
      }
      if (!badInput) {
        LOG.error("A record of {} could not be handled", origin.topic(), e);
      }
      Instrument.DEAD_LETTERS.counter(application, origin.topic()).increment();
      current.publish(
          deadLetters, Rejection.of(origin, record.key(), record.value(), e, current.now()));
    }
  }
}
