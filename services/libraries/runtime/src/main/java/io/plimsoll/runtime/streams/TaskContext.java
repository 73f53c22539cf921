package io.plimsoll.runtime.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.messages.ReceivedRecord;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * What a service's logic can do in its stream task. All that it does for one record happens, in one
 * transaction, or none of it does.
 */
public final class TaskContext {
  private final ProcessorContext<String, byte[]> context;
  private final Clock clock;
  private final TaskProgress progress;
  private final UnitOfWork unit;
  private final RecordHandler handler;
  private final Map<String, BufferedStore> stores = new HashMap<>();
  private @Nullable ReceivedRecord received;

  TaskContext(
      String application,
      ProcessorContext<String, byte[]> context,
      Clock clock,
      Topic<DeadLetterRecord> deadLetters,
      TaskProgress progress) {
    this.context = context;
    this.clock = clock;
    this.progress = progress;
    this.unit = new UnitOfWork(context);
    this.handler =
        new RecordHandler(
            application, unit, progress, clock, deadLetter -> publish(deadLetters, deadLetter));
  }

  /** The time, to the millisecond, which is all that a record or a store keeps. */
  public Instant now() {
    return Instant.ofEpochMilli(clock.millis());
  }

  public <V> TypedStore<V> store(StoreDefinition<V> definition) {
    return new TypedStore<>(
        stores.computeIfAbsent(
            definition.name(), name -> new BufferedStore(bytesOf(definition), unit)),
        definition.codec());
  }

  /** Deletes all that these stores hold of a container. Their keys must start with it. */
  public void forget(ContainerName container, StoreDefinition<?>... stores) {
    for (StoreDefinition<?> definition : stores) {
      store(definition).deleteTree(container.toString());
    }
  }

  public <V> void publish(Topic<V> topic, V value) {
    forward(topic, topic.keyOf(value), topic.encode(value));
  }

  /** Removes a key from a compacted topic. */
  public void publishTombstone(Topic<?> topic, String key) {
    forward(topic, key, null);
  }

  /** The record that is being handled. */
  public ReceivedRecord received() {
    return requireNonNull(received);
  }

  /** Where the record being handled lies, or first lay if it is a dead letter that was resent. */
  public DeadLetterRecord.Origin origin() {
    return received().origin();
  }

  /** When the record being handled was first sent, if it says. */
  public Optional<Instant> sentAt() {
    return Optional.ofNullable(origin().sentAt());
  }

  /** The key of the record being handled, as text. */
  public Optional<String> key() {
    return Optional.ofNullable(received().keyBytes()).map(bytes -> new String(bytes, UTF_8));
  }

  /**
   * Handles a record that was {@link #received} earlier. If that fails, only this call is undone,
   * and that record is the dead letter.
   */
  public <V> void handle(Topic<V> topic, ReceivedRecord record, Consumer<V> logic) {
    ReceivedRecord outer = received;
    received = record;
    try {
      handler.handle(topic, record, logic);
    } finally {
      received = outer;
    }
  }

  /** Returns whether some work succeeded. If it fails, it alone is undone, and the task goes on. */
  public boolean attempt(String what, Runnable work) {
    return handler.attempt(what, work);
  }

  public DeferredWork deferred(Runnable batch) {
    return new DeferredWork(this::defer, batch);
  }

  private void defer(Runnable work) {
    AtomicReference<Cancellable> scheduled = new AtomicReference<>();
    scheduled.set(
        context.schedule(
            Duration.ofMillis(1),
            PunctuationType.WALL_CLOCK_TIME,
            time -> {
              requireNonNull(scheduled.get()).cancel();
              runScheduled(work);
            }));
  }

  /** Commits without waiting for the commit interval, because somebody waits for the outputs. */
  public void commitSoon() {
    context.commit();
  }

  void handleTombstone(ReceivedRecord record, Runnable logic) {
    received = record;
    handler.handle(record, logic);
  }

  /** A failure ends the thread, and its successor tries again from the last commit. */
  void runScheduled(Runnable work) {
    try {
      unit.atomically(() -> progress.time(work));
    } catch (RuntimeException e) {
      progress.reached("failed punctuation", 0);
      throw e;
    }
  }

  KeyValueStore<String, byte[]> bytesOf(StoreDefinition<?> definition) {
    return context.getStateStore(definition.name());
  }

  /** Stamped with the present: brokers refuse times far ahead and soon delete those long past. */
  private void forward(Topic<?> topic, String key, byte @Nullable [] value) {
    unit.send(ServiceTopology.sinkOf(topic), new Record<>(key, value, clock.millis()));
  }
}
