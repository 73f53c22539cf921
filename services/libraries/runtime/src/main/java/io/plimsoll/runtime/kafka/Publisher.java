package io.plimsoll.runtime.kafka;

import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Publishes from outside a stream. A future completes once every replica in sync has the record.
 */
public final class Publisher implements AutoCloseable {
  private final Producer<String, byte[]> producer;

  public Publisher(Producer<String, byte[]> producer) {
    this.producer = producer;
  }

  public static Publisher connect(KafkaClients kafka) {
    Map<String, Object> settings = kafka.producer();
    settings.put(ProducerConfig.PARTITIONER_CLASS_CONFIG, ContainerPartitioner.class);
    return new Publisher(
        new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer()));
  }

  public <V> CompletableFuture<Void> publish(Topic<V> topic, V value) {
    return publish(topic.name(), topic.keyOf(value), topic.encode(value));
  }

  public CompletableFuture<Void> publish(String topic, String key, byte[] value) {
    CompletableFuture<Void> acknowledged = new CompletableFuture<>();
    Future<?> unused =
        producer.send(
            new ProducerRecord<>(topic, key, value),
            (metadata, failure) -> {
              if (failure == null) {
                acknowledged.complete(null);
              } else {
                acknowledged.completeExceptionally(failure);
              }
            });
    return acknowledged;
  }

  public int partitionsOf(Topic<?> topic) {
    return producer.partitionsFor(topic.name()).size();
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }
}
