package io.plimsoll.runtime.streams;

import io.plimsoll.wire.backups.StateRequest;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * Describes a service's topology: the topics that it reads and writes, and the stores that it
 * keeps.
 *
 * <p>All sources feed one processor. Partition N of every source therefore meets in one task, whose
 * reads, writes and outputs commit together. Every node and store is named after its topic or its
 * definition, so no name depends on the order of these calls.
 *
 * @param <S> the service's logic, of which each task gets its own instance
 */
public final class Blueprint<S> {
  private final Topics topics;
  private final Clock clock;
  private final Function<Task, S> logic;
  private final Map<String, Dispatcher.Input<S, ?>> inputs = new LinkedHashMap<>();
  private final List<Dispatcher.Chore<S>> chores = new ArrayList<>();
  private final List<Topic<?>> outputs = new ArrayList<>();
  private final List<StoreDefinition<?>> stores = new ArrayList<>();
  private @Nullable Inventory inventory;

  public Blueprint(Topics topics, Clock clock, Function<Task, S> logic) {
    this.topics = topics;
    this.clock = clock;
    this.logic = logic;
    outputs.add(topics.deadLetters());
  }

  /**
   * Hands each value of a topic to the logic. One that cannot be decoded or handled is a dead
   * letter.
   */
  public <V> Blueprint<S> reads(Topic<V> topic, BiConsumer<S, V> handler) {
    inputs.put(topic.name(), new Dispatcher.Input<>(topic, handler, null));
    return this;
  }

  /** Reads a compacted topic, and hands the key of each tombstone to the logic too. */
  public <V> Blueprint<S> reads(
      Topic<V> topic, BiConsumer<S, V> handler, BiConsumer<S, String> tombstones) {
    inputs.put(topic.name(), new Dispatcher.Input<>(topic, handler, tombstones));
    return this;
  }

  /** Hands each canary on when it is this stage's turn. */
  public Blueprint<S> relaysCanaries(Canary.Stage stage, Function<S, Task> task) {
    Topic<Canary> canaries = topics.canaries();
    return writes(canaries)
        .reads(
            canaries,
            (it, canary) ->
                canary.past(stage).ifPresent(next -> task.apply(it).publish(canaries, next)));
  }

  public Blueprint<S> writes(Topic<?>... written) {
    outputs.addAll(List.of(written));
    return this;
  }

  public Blueprint<S> keeps(StoreDefinition<?>... kept) {
    stores.addAll(List.of(kept));
    return this;
  }

  /**
   * Runs by the wall clock. Missed runs are skipped, so due times belong in a store. Each run costs
   * a Kafka transaction, even if it does nothing.
   */
  public Blueprint<S> every(Duration interval, java.util.function.Consumer<S> chore) {
    chores.add(new Dispatcher.Chore<>(interval, chore));
    return this;
  }

  /** Lets the catalog read these of its stores for a backup, and fill them in a restore. */
  public Blueprint<S> backsUp(Inventory held) {
    inventory = held;
    return writes(topics.stateReplies());
  }

  public Topology build(String name) {
    return build(name, Stores::persistentKeyValueStore);
  }

  public Topology build(String name, Function<String, KeyValueBytesStoreSupplier> storage) {
    return build(name, storage, new Progress(System::nanoTime));
  }

  Topology build(
      String name, Function<String, KeyValueBytesStoreSupplier> storage, Progress progress) {
    Topology topology = new Topology();
    for (String topic : inputs.keySet()) {
      topology.addSource(
          sourceOf(topic), new ByteArrayDeserializer(), new ByteArrayDeserializer(), topic);
    }
    topology.addProcessor(
        name,
        () -> new Dispatcher<>(name, topics.deadLetters(), clock, progress, logic, inputs, chores),
        inputs.keySet().stream().map(Blueprint::sourceOf).toArray(String[]::new));
    String[] processors =
        inventory == null
            ? new String[] {name}
            : new String[] {name, addCustodian(topology, name, inventory, progress)};
    for (StoreDefinition<?> store : stores) {
      topology.addStateStore(
          Stores.keyValueStoreBuilder(
              storage.apply(store.name()), Serdes.String(), Serdes.ByteArray()),
          processors);
    }
    StreamPartitioner<String, byte[]> byContainer =
        (topic, key, value, partitions) -> Optional.of(Set.of(Keys.partition(key, partitions)));
    for (Topic<?> topic : outputs) {
      topology.addSink(
          sinkOf(topic),
          topic.name(),
          new StringSerializer(),
          new ByteArraySerializer(),
          byContainer,
          processors);
    }
    return topology;
  }

  /** It shares the service's stores, and so its tasks and their transactions. */
  private String addCustodian(
      Topology topology, String service, Inventory held, Progress progress) {
    String name = service + "-custodian";
    Topic<StateRequest> requests = topics.stateRequests();
    topology
        .addSource(
            sourceOf(requests.name()),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer(),
            requests.name())
        .addProcessor(
            name,
            () ->
                new Dispatcher<Custodian>(
                    service,
                    topics.deadLetters(),
                    clock,
                    progress,
                    task -> new Custodian(service, task, topics.stateReplies(), stores, held),
                    Map.of(
                        requests.name(),
                        new Dispatcher.Input<>(requests, Custodian::onRequest, null)),
                    List.of(new Dispatcher.Chore<>(Custodian.LONGEST_IDLE, Custodian::closeIdle))),
            sourceOf(requests.name()));
    return name;
  }

  static String sinkOf(Topic<?> topic) {
    return "to-" + topic.name();
  }

  private static String sourceOf(String topic) {
    return "from-" + topic;
  }
}
