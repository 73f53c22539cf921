package io.plimsoll.acceptance.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.schemas.PublicTopic;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;

/**
 * Gives many tables the state that table 0 has earned, by copying its records in a stopped
 * evaluator's changelogs. They are written a day at a time, as they would have come.
 */
final class CopiedHistory {
  private CopiedHistory() {}

  static void write(Kafka kafka, String application, int tables) {
    String[] names = IntStream.range(0, tables).mapToObj(Tables::fullName).toArray(String[]::new);
    int count = kafka.partitionsOf(PublicTopic.MEASUREMENTS);
    int[] partitions =
        IntStream.range(0, tables)
            .map(table -> Utils.toPositive(Utils.murmur2(names[table].getBytes(UTF_8))) % count)
            .toArray();
    AtomicReference<Exception> refusal = new AtomicReference<>();
    Callback noting = (place, failure) -> refusal.compareAndSet(null, failure);
    try (KafkaProducer<String, byte[]> producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                kafka.broker(),
                "batch.size",
                1 << 18,
                "linger.ms",
                100,
                "compression.type",
                "lz4"),
            new StringSerializer(),
            new ByteArraySerializer())) {
      for (String topic : kafka.partitionCounts().keySet()) {
        if (topic.startsWith(application)) {
          stateOfFirst(kafka, topic)
              .forEach(
                  (rest, value) -> {
                    for (int table = 1; table < tables; table++) {
                      var unused =
                          producer.send(
                              new ProducerRecord<>(
                                  topic, partitions[table], names[table] + rest, value),
                              noting);
                    }
                  });
        }
      }
    }
    assertThat(refusal.get()).isNull();
  }

  /** By what follows the table's name in each key. */
  private static Map<String, byte[]> stateOfFirst(Kafka kafka, String changelog) {
    Map<String, byte[]> state = new LinkedHashMap<>();
    CommittedRecords.forEach(
        kafka,
        changelog,
        record -> {
          assertThat(record.key()).startsWith(Tables.fullName(0));
          state.compute(
              record.key().substring(Tables.fullName(0).length()),
              (rest, earlier) -> record.value());
        });
    return state;
  }
}
