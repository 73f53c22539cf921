package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.schemas.PlimsollDeserializer;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.ScanResult;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads what has been committed to a topic, without keeping it. */
final class CommittedRecords {
  private CommittedRecords() {}

  /** A consumer of every partition, at their start. */
  static KafkaConsumer<String, byte[]> consumer(Kafka kafka, String topic) {
    KafkaConsumer<String, byte[]> consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                kafka.broker(),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest"),
            new StringDeserializer(),
            new ByteArrayDeserializer());
    consumer.assign(
        consumer.partitionsFor(topic).stream()
            .map(it -> new TopicPartition(topic, it.partition()))
            .toList());
    return consumer;
  }

  static void forEach(Kafka kafka, String topic, Consumer<ConsumerRecord<String, byte[]>> action) {
    try (KafkaConsumer<String, byte[]> consumer = consumer(kafka, topic)) {
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      Waiting.waitFor("the end of " + topic)
          .pollInterval(Duration.ofMillis(1))
          .until(
              () -> {
                consumer.poll(Duration.ofMillis(20)).forEach(action);
                return ends.keySet().stream().allMatch(it -> consumer.position(it) >= ends.get(it));
              });
    }
  }

  /** Fails unless so many loads have one verdict each, and that is the right one. */
  static void verifyVerdicts(Kafka kafka, Tables tables, int loads) {
    Set<List<Integer>> judged = new HashSet<>();
    try (PlimsollDeserializer<ScanResult> results = new PlimsollDeserializer<>()) {
      forEach(
          kafka,
          kafka.topic(PublicTopic.RESULTS),
          record -> {
            ScanResult verdict = results.deserialize(record.topic(), record.value());
            tables.verify(verdict);
            assertThat(
                    judged.add(
                        List.of(
                            Tables.tableOf(verdict.getScan()), Tables.dayOf(verdict.getScan()))))
                .as("the only verdict of %s", verdict.getScan())
                .isTrue();
          });
    }
    assertThat(judged.size()).isEqualTo(loads);
  }
}
