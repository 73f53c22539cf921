package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.schemas.PlimsollSerializer;
import io.plimsoll.schemas.events.Measurement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Hands a topology many measurements at once. They are written in one transaction, so the clock
 * starts when all are there to be read, and stops when the topology has committed the last.
 */
final class Bursts implements AutoCloseable {
  private final String topic;
  private final String group;
  private final Admin admin;
  private final KafkaProducer<String, Measurement> producer;
  private final Map<TopicPartition, Long> written = new ConcurrentHashMap<>();
  private double processorSeconds;

  Bursts(Kafka kafka, String topic, String group) {
    this.topic = topic;
    this.group = group;
    this.admin = kafka.admin();
    this.producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                kafka.broker(),
                "transactional.id",
                "bursts-" + topic,
                "batch.size",
                1 << 16,
                "linger.ms",
                50),
            new StringSerializer(),
            new PlimsollSerializer<>());
    producer.initTransactions();
  }

  /** How many seconds the reader takes over them. */
  double send(Stream<Measurement> measurements, Program reader) {
    producer.beginTransaction();
    measurements.forEach(this::send);
    producer.flush();
    double before = ProcessUsage.processorSeconds(reader);
    producer.commitTransaction();
    double seconds =
        PairedTimings.seconds(
            () ->
                Waiting.waitFor(group + " to catch up")
                    .pollInterval(Duration.ofMillis(10))
                    .until(this::isRead));
    processorSeconds = ProcessUsage.processorSeconds(reader) - before;
    return seconds;
  }

  /** What the last burst cost its reader, without the broker's share. */
  double processorSeconds() {
    return processorSeconds;
  }

  @Override
  public void close() {
    producer.close();
    admin.close();
  }

  private void send(Measurement measurement) {
    String key = Tables.fullName(Tables.tableOf(measurement.getScan()));
    var unused =
        producer.send(
            new ProducerRecord<>(topic, key, measurement),
            (place, failure) ->
                written.put(new TopicPartition(topic, place.partition()), place.offset()));
  }

  private boolean isRead() throws Exception {
    Map<TopicPartition, OffsetAndMetadata> read =
        admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get();
    return written.entrySet().stream()
        .allMatch(
            it -> read.get(it.getKey()) != null && read.get(it.getKey()).offset() > it.getValue());
  }
}
