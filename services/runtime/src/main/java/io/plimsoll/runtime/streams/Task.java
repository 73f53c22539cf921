package io.plimsoll.runtime.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.plimsoll.wire.messages.Rejection;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** What a service's logic can do in its stream task. All of it commits in one transaction. */
public final class Task {
  private final ProcessorContext<String, byte[]> context;
  private final Clock clock;
  private Rejection.@Nullable Origin origin;
  private byte @Nullable [] key;

  Task(ProcessorContext<String, byte[]> context, Clock clock) {
    this.context = context;
    this.clock = clock;
  }

  /** The time, to the millisecond, which is all that a record or a store keeps. */
  public Instant now() {
    return Instant.ofEpochMilli(clock.millis());
  }

  public <V> Store<V> store(StoreDefinition<V> definition) {
    return new Store<>(context.getStateStore(definition.name()), definition.codec());
  }

  public <V> void publish(Topic<V> topic, V value) {
    forward(topic, topic.keyOf(value), topic.encode(value));
  }

  /** Removes a key from a compacted topic. */
  public void publishTombstone(Topic<?> topic, String key) {
    forward(topic, key, null);
  }

  /** Where the record being handled lies, or first lay if it is a dead letter that was resent. */
  public Rejection.Origin origin() {
    return requireNonNull(origin);
  }

  /** When the record being handled was first sent, if it says. */
  public Optional<Instant> sentAt() {
    return Optional.ofNullable(origin().sentAt());
  }

  /** The key of the record being handled, as text. */
  public Optional<String> key() {
    return Optional.ofNullable(key).map(bytes -> new String(bytes, UTF_8));
  }

  KeyValueStore<String, byte[]> bytesOf(StoreDefinition<?> definition) {
    return context.getStateStore(definition.name());
  }

  void begin(Record<byte[], ?> record) {
    key = record.key();
    RecordMetadata place = context.recordMetadata().orElseThrow();
    origin =
        Rejection.Origin.of(
            place.topic(), place.partition(), place.offset(), record.timestamp(), record.headers());
  }

  /** Stamped with the present: brokers refuse times far ahead and soon delete those long past. */
  private void forward(Topic<?> topic, String key, byte @Nullable [] value) {
    context.forward(new Record<>(key, value, clock.millis()), Blueprint.sinkOf(topic));
  }
}
