package io.plimsoll.testing;

import io.plimsoll.runtime.kafka.SharedRocksMemory;
import io.plimsoll.runtime.streams.ServiceTopology;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.schemas.ShippedSchemas;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** Runs a service's real topology and stores without a broker, on a test's clock. */
public final class TopologyDriver implements AutoCloseable {
  public static final Topics TOPICS = Topics.of("plimsoll.", ShippedSchemas.INSTANCE);

  private final TopologyTestDriver driver;
  private final TestClock clock;

  public TopologyDriver(
      String name, ServiceTopology<?> serviceTopology, TestClock clock, Path stateDir) {
    this(name, serviceTopology.build(name), clock, stateDir);
  }

  private TopologyDriver(String name, Topology topology, TestClock clock, Path stateDir) {
    Properties settings = new Properties();
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, name);
    settings.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.resolve(name).toString());
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    settings.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, SharedRocksMemory.class);
    settings.put(SharedRocksMemory.MIB_CONFIG, 64);
    this.driver = new TopologyTestDriver(topology, settings, clock.instant());
    this.clock = clock;
  }

  /** For long runs: the driver flushes RocksDB to disk after every record. */
  public static TopologyDriver inMemory(
      String name, ServiceTopology<?> serviceTopology, TestClock clock, Path stateDir) {
    return new TopologyDriver(
        name, serviceTopology.build(name, Stores::inMemoryKeyValueStore), clock, stateDir);
  }

  /** Takes over what another's stores hold, as a process does after a crash. */
  public void restoreFrom(TopologyDriver crashed) {
    restoreFrom(crashed, crashed.driver.getAllStateStores().keySet());
  }

  public void restoreFrom(TopologyDriver crashed, Collection<String> stores) {
    for (String name : stores) {
      try (var entries = crashed.driver.<String, byte[]>getKeyValueStore(name).all()) {
        entries.forEachRemaining(
            it -> driver.<String, byte[]>getKeyValueStore(name).put(it.key, it.value));
      }
    }
  }

  /** Writes straight to a store, as a restore does. */
  public <V> void put(StoreDefinition<V> store, String key, V value) {
    driver.<String, byte[]>getKeyValueStore(store.name()).put(key, store.codec().encode(value));
  }

  /** Each store's keys, by its name. */
  public Map<String, List<String>> storedKeys() {
    Map<String, List<String>> keys = new TreeMap<>();
    for (String name : driver.getAllStateStores().keySet()) {
      List<String> own = new ArrayList<>();
      try (var entries = driver.<String, byte[]>getKeyValueStore(name).all()) {
        entries.forEachRemaining(it -> own.add(it.key));
      }
      keys.put(name, own);
    }
    return keys;
  }

  /** The bytes of a store's values. */
  public long sizeOf(String store) {
    long size = 0;
    try (var entries = driver.<String, byte[]>getKeyValueStore(store).all()) {
      while (entries.hasNext()) {
        size += entries.next().value.length;
      }
    }
    return size;
  }

  public <V> void send(Topic<V> topic, V value) {
    send(topic.name(), topic.keyOf(value), topic.encode(value));
  }

  public void send(String topic, @Nullable String key, byte @Nullable [] value) {
    driver
        .createInputTopic(topic, new StringSerializer(), new ByteArraySerializer())
        .pipeInput(key, value, clock.instant());
  }

  /** The values written to a topic since it was last read, less its tombstones. */
  public <V> List<V> read(Topic<V> topic) {
    return readRaw(topic.name()).stream()
        .filter(record -> record.value != null)
        .map(record -> topic.decode(record.value))
        .toList();
  }

  public List<KeyValue<String, byte[]>> readRaw(String topic) {
    return driver
        .createOutputTopic(topic, new StringDeserializer(), new ByteArrayDeserializer())
        .readKeyValuesToList();
  }

  /** Moves the clock, then runs each of the topology's punctuations once, as after a pause. */
  public void advance(Duration duration) {
    clock.advance(duration);
    runPunctuations();
  }

  /** Gives work that was put off until other records had their turn its next turn. */
  public void runDeferred() {
    driver.advanceWallClockTime(Duration.ofMillis(1));
  }

  public void runPunctuations() {
    driver.advanceWallClockTime(Duration.ofMinutes(1));
  }

  @Override
  public void close() {
    driver.close();
  }
}
