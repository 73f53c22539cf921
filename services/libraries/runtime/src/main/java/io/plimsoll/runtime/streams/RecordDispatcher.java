package io.plimsoll.runtime.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.messages.ReceivedRecord;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Hands each record to the part of the service's logic that reads its topic. */
final class RecordDispatcher<S> implements Processor<byte[], byte[], String, byte[]> {
  record Input<S, V>(
      Topic<V> topic, BiConsumer<S, V> handler, @Nullable BiConsumer<S, String> tombstones) {
    void accept(S logic, TaskContext task, ReceivedRecord record) {
      byte[] key = record.keyBytes();
      BiConsumer<S, String> onTombstone = tombstones;
      if (record.value() == null && key != null && onTombstone != null) {
        task.handleTombstone(record, () -> onTombstone.accept(logic, new String(key, UTF_8)));
      } else {
        task.handle(topic, record, value -> handler.accept(logic, value));
      }
    }
  }

  record Punctuation<S>(Duration interval, Consumer<S> work) {}

  private record Running<S>(
      ProcessorContext<String, byte[]> context, TaskProgress progress, TaskContext task, S logic) {}

  private final String application;
  private final Topic<DeadLetterRecord> deadLetters;
  private final Clock clock;
  private final TopologyProgress progress;
  private final Function<TaskContext, S> factory;
  private final Map<String, Input<S, ?>> inputs;
  private final List<Punctuation<S>> punctuations;
  private final Map<String, Counter> handled = new HashMap<>();
  private @Nullable Running<S> running;

  RecordDispatcher(
      String application,
      Topic<DeadLetterRecord> deadLetters,
      Clock clock,
      TopologyProgress progress,
      Function<TaskContext, S> factory,
      Map<String, Input<S, ?>> inputs,
      List<Punctuation<S>> punctuations) {
    this.application = application;
    this.deadLetters = deadLetters;
    this.clock = clock;
    this.progress = progress;
    this.factory = factory;
    this.inputs = inputs;
    this.punctuations = punctuations;
  }

  @Override
  public void init(ProcessorContext<String, byte[]> context) {
    for (String topic : inputs.keySet()) {
      handled.put(topic, ServiceMeter.RECORDS.counter(application, topic));
      ServiceMeter.DEAD_LETTERS.counter(application, topic);
    }
    TaskProgress own = progress.of(context.taskId());
    own.restarted();
    TaskContext task = new TaskContext(application, context, clock, deadLetters, own);
    S logic = factory.apply(task);
    running = new Running<>(context, own, task, logic);
    for (Punctuation<S> punctuation : punctuations) {
      context.schedule(
          punctuation.interval(),
          PunctuationType.WALL_CLOCK_TIME,
          time -> task.runScheduled(() -> punctuation.work().accept(logic)));
    }
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    Running<S> current = requireNonNull(running);
    RecordMetadata place = current.context().recordMetadata().orElseThrow();
    current.progress().reached(place.topic(), place.offset());
    requireNonNull(handled.get(place.topic())).increment();
    DeadLetterRecord.Origin origin =
        DeadLetterRecord.Origin.of(
            place.topic(), place.partition(), place.offset(), record.timestamp(), record.headers());
    requireNonNull(inputs.get(place.topic()))
        .accept(
            current.logic(),
            current.task(),
            ReceivedRecord.of(origin, record.key(), record.value()));
  }
}
