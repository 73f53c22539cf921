package io.plimsoll.testing.floors;

import static java.util.Objects.requireNonNull;

import io.plimsoll.runtime.kafka.KafkaClients;
import io.plimsoll.runtime.settings.Settings;
import io.plimsoll.schemas.PlimsollDeserializer;
import io.plimsoll.schemas.events.Measurement;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** Exactly-once topologies with the services' own Kafka settings, and none of their work. */
public final class BareStreams {
  private static final String STORE = "days";

  private BareStreams() {}

  /**
   * Takes a broker's address, then one topic to fold or several to copy along, and runs until it is
   * killed. Each application is named after the topic that it reads.
   */
  public static void main(String... arguments) throws InterruptedException {
    Path here = Path.of("").toAbsolutePath();
    Settings settings = Settings.read(new SmallRyeConfigBuilder().build(), here, here);
    KafkaClients kafka = new KafkaClients(settings.kafka(), arguments[0], "floor");
    List<String> topics = List.of(arguments).subList(1, arguments.length);
    int applications = Math.max(1, topics.size() - 1);
    CountDownLatch running = new CountDownLatch(applications);
    for (int index = 0; index < applications; index++) {
      String from = topics.get(index);
      KafkaStreams streams =
          new KafkaStreams(
              topics.size() == 1 ? fold(from) : copy(from, topics.get(index + 1)),
              new StreamsConfig(
                  kafka.streams(from, here.resolve("state"), settings.kafka().commitInterval())));
      streams.setStateListener(
          (now, before) -> {
            if (now == KafkaStreams.State.RUNNING) {
              running.countDown();
            }
          });
      streams.start();
    }
    running.await();
    System.out.println("Running");
  }

  private static Topology copy(String from, String to) {
    return new Topology()
        .addSource("from", new ByteArrayDeserializer(), new ByteArrayDeserializer(), from)
        .addSink("to", to, new ByteArraySerializer(), new ByteArraySerializer(), "from");
  }

  private static Topology fold(String from) {
    return new Topology()
        .addSource("from", new StringDeserializer(), new PlimsollDeserializer<Measurement>(), from)
        .addProcessor("fold", Fold::new, "from")
        .addStateStore(
            Stores.keyValueStoreBuilder(
                Stores.persistentKeyValueStore(STORE), Serdes.String(), Serdes.Long()),
            "fold");
  }

  /** Reads two days and writes one: each holds the sum of its container's counts so far. */
  private static final class Fold implements Processor<String, Measurement, Void, Void> {
    private @Nullable KeyValueStore<String, Long> days;

    @Override
    public void init(ProcessorContext<Void, Void> context) {
      days = context.getStateStore(STORE);
    }

    @Override
    public void process(Record<String, Measurement> record) {
      KeyValueStore<String, Long> store = requireNonNull(days);
      LocalDate day = record.value().getBusinessDate();
      String key = record.key() + "\t" + day;
      Long yesterday = store.get(record.key() + "\t" + day.minusDays(1));
      Long today = store.get(key);
      long rows = Long.parseLong(record.value().getValues().get(0).getValue());
      store.put(key, rows + (today != null ? today : yesterday != null ? yesterday : 0));
    }
  }
}
