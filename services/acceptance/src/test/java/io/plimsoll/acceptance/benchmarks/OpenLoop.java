package io.plimsoll.acceptance.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.schemas.PlimsollDeserializer;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.ScanResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Publishes loads at a fixed rate, whether or not the earlier ones have come out, and times each
 * from when it was due. A stall therefore counts against every load that it holds up.
 */
final class OpenLoop implements AutoCloseable {
  private final String from;
  private final Function<byte[], String> idOfAnswer;
  private final KafkaProducer<String, byte[]> producer;
  private final KafkaConsumer<String, byte[]> consumer;

  /** Between two topics. A record of the second is told by its key and its load's id. */
  OpenLoop(Kafka kafka, String from, String to, Function<byte[], String> idOfAnswer) {
    this.from = from;
    this.idOfAnswer = idOfAnswer;
    this.producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", kafka.broker(), "linger.ms", 0),
            new StringSerializer(),
            new ByteArraySerializer());
    this.consumer = CommittedRecords.consumer(kafka, to);
  }

  /** From the loads to their verdicts. */
  static OpenLoop ofLoads(Kafka kafka) {
    String results = kafka.topic(PublicTopic.RESULTS);
    PlimsollDeserializer<ScanResult> decoder = new PlimsollDeserializer<>();
    return new OpenLoop(
        kafka,
        kafka.topic(PublicTopic.LOADS),
        results,
        bytes -> decoder.deserialize(results, bytes).getScan().getId());
  }

  /** Gives each load's time in nanoseconds, once all have come out. */
  List<Long> send(List<Json> events, int perSecond) {
    Map<String, Integer> pending = new HashMap<>();
    List<ProducerRecord<String, byte[]>> records = new ArrayList<>();
    for (Json event : events) {
      String key = event.text("datastore") + "/" + event.text("container");
      pending.put(key + "\t" + event.text("load_id"), records.size());
      records.add(new ProducerRecord<>(from, key, event.toString().getBytes(UTF_8)));
    }
    long gap = Duration.ofSeconds(1).toNanos() / perSecond;
    long start = System.nanoTime();
    CompletableFuture<Void> sending =
        CompletableFuture.runAsync(
            () -> publish(records, start, gap), work -> new Thread(work).start());
    long deadline = start + gap * records.size() + Waiting.LIMIT.toNanos();
    List<Long> nanos = new ArrayList<>();
    while (!pending.isEmpty()) {
      Iterable<ConsumerRecord<String, byte[]>> answers = consumer.poll(Duration.ofMillis(100));
      long now = System.nanoTime();
      if (now > deadline) {
        throw new AssertionError(pending.size() + " loads of " + from + " never came out");
      }
      for (ConsumerRecord<String, byte[]> answer : answers) {
        Integer number = pending.remove(answer.key() + "\t" + idOfAnswer.apply(answer.value()));
        if (number == null) {
          throw new AssertionError("A load of " + answer.key() + " came out twice");
        }
        nanos.add(now - (start + gap * number));
      }
    }
    sending.join();
    return nanos;
  }

  @Override
  public void close() {
    producer.close();
    consumer.close();
  }

  private void publish(List<ProducerRecord<String, byte[]>> records, long start, long gap) {
    for (int number = 0; number < records.size(); number++) {
      long due = start + gap * number;
      while (System.nanoTime() < due) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      var unused = producer.send(records.get(number));
    }
  }
}
