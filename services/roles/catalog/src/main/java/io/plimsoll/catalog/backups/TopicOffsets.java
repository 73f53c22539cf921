package io.plimsoll.catalog.backups;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.input.Text;
import io.plimsoll.runtime.kafka.KafkaClients;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Kafka as one backup or restore sees it: how far topics go, and how far services have read them.
 */
final class TopicOffsets implements AutoCloseable {
  static final Duration POLL = Duration.ofMillis(100);

  private final KafkaClients kafka;
  private final Admin admin;

  TopicOffsets(KafkaClients kafka) {
    this.kafka = kafka;
    this.admin = Admin.create(kafka.connection());
  }

  List<TopicPartition> partitionsOf(Topic<?> topic) {
    return get(admin.describeTopics(List.of(topic.name())).allTopicNames()).values().stream()
        .flatMap(found -> found.partitions().stream())
        .map(partition -> new TopicPartition(topic.name(), partition.partition()))
        .toList();
  }

  Map<TopicPartition, Long> startsOf(List<Topic<?>> topics) {
    return offsets(topics, OffsetSpec.earliest());
  }

  /** Past the transactions that are still open, too. */
  Map<TopicPartition, Long> endsOf(List<Topic<?>> topics) {
    return offsets(topics, OffsetSpec.latest());
  }

  /** Up to where a service has dealt with each partition. */
  Map<TopicPartition, Long> readBy(String service, List<Topic<?>> topics) {
    String group = String.valueOf(kafka.consumer(service).get(ConsumerConfig.GROUP_ID_CONFIG));
    Map<TopicPartition, OffsetAndMetadata> committed =
        get(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    Map<TopicPartition, Long> read = new HashMap<>(startsOf(topics));
    read.replaceAll(
        (partition, start) ->
            Math.max(
                start,
                Optional.ofNullable(committed.get(partition))
                    .map(OffsetAndMetadata::offset)
                    .orElse(0L)));
    return read;
  }

  /** A consumer in no group, which sees only what was committed. */
  KafkaConsumer<byte[], byte[]> readerFrom(Map<TopicPartition, Long> offsets) {
    Map<String, Object> settings = kafka.consumer("");
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
    KafkaConsumer<byte[], byte[]> reader =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    reader.assign(offsets.keySet());
    offsets.forEach(reader::seek);
    return reader;
  }

  /** Reads at least up to the ends. */
  void read(
      Map<TopicPartition, Long> from,
      Map<TopicPartition, Long> ends,
      Consumer<ConsumerRecord<byte[], byte[]>> each) {
    try (KafkaConsumer<byte[], byte[]> reader = readerFrom(from)) {
      ProgressTimeout.toZero(
          () -> "Kafka",
          () -> {
            reader.poll(POLL).forEach(each);
            return behind(ends, reader::position);
          });
    }
  }

  static long behind(Map<TopicPartition, Long> ends, ToLongFunction<TopicPartition> position) {
    return ends.entrySet().stream()
        .mapToLong(end -> Math.max(0, end.getValue() - position.applyAsLong(end.getKey())))
        .sum();
  }

  @Override
  public void close() {
    admin.close(Duration.ofSeconds(2));
  }

  private Map<TopicPartition, Long> offsets(List<Topic<?>> topics, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> asked =
        topics.stream()
            .flatMap(topic -> partitionsOf(topic).stream())
            .collect(toMap(it -> it, it -> which));
    return get(admin.listOffsets(asked).all()).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, it -> it.getValue().offset()));
  }

  private static <T> T get(KafkaFuture<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw HttpProblem.of(
          503,
          "Kafka does not give its offsets: " + Text.shortened(String.valueOf(e.getMessage())));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaException(e);
    }
  }
}
