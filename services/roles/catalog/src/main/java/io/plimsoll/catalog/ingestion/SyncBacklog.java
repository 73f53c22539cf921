package io.plimsoll.catalog.ingestion;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.operations.SyncRunner;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.Topic;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * What syncs have found and the catalog has read but not yet stored. One page can register hundreds
 * of containers with their checks, so pages wait here in small parts, and all other records
 * overtake them.
 */
final class SyncBacklog {
  private static final int CONTAINERS_IN_A_PART = 20;
  private static final long FULL_AT_BYTES = 32L * 1024 * 1024;

  private final Topic<CommandReply> replies;
  private final Deque<ConsumerRecord<byte[], byte[]>> parts = new ArrayDeque<>();
  private long bytes;

  SyncBacklog(Topic<CommandReply> replies) {
    this.replies = replies;
  }

  /** Whether the record is a page of a sync, or the end that follows its pages. */
  boolean takes(ConsumerRecord<byte[], byte[]> record) {
    try {
      return record.topic().equals(replies.name())
          && replies
              .decode(record.value())
              .scan()
              .container()
              .name()
              .equals(SyncRunner.EVERY_CONTAINER);
    } catch (RuntimeException unreadable) {
      // Ingestion makes a dead letter of it.
      return false;
    }
  }

  void add(ConsumerRecord<byte[], byte[]> record) {
    if (!(replies.decode(record.value()) instanceof CommandReply.Found found)) {
      addPart(record, record.value());
      return;
    }
    SyncPage page = found.page();
    int size = page.containers().size();
    for (int from = 0; from < size; from += CONTAINERS_IN_A_PART) {
      int to = Math.min(size, from + CONTAINERS_IN_A_PART);
      SyncPage part =
          new SyncPage(
              page.containers().subList(from, to), page.done() - (size - to), page.total());
      addPart(record, replies.encode(new CommandReply.Found(found.scan(), part)));
    }
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  boolean isFull() {
    return bytes >= FULL_AT_BYTES;
  }

  ConsumerRecord<byte[], byte[]> first() {
    return parts.getFirst();
  }

  void removeFirst() {
    bytes -= parts.removeFirst().value().length;
  }

  /** The offsets that no commit may pass. */
  Map<TopicPartition, OffsetAndMetadata> unstored() {
    return parts.stream()
        .collect(
            toMap(
                SyncBacklog::partitionOf,
                it -> new OffsetAndMetadata(it.offset()),
                (first, later) -> first));
  }

  /** Whoever gets the partitions next reads these records again. */
  void forget(Collection<TopicPartition> partitions) {
    parts.removeIf(it -> partitions.contains(partitionOf(it)));
    bytes = parts.stream().mapToLong(it -> it.value().length).sum();
  }

  private void addPart(ConsumerRecord<byte[], byte[]> whole, byte[] value) {
    bytes += value.length;
    parts.add(
        new ConsumerRecord<>(
            whole.topic(),
            whole.partition(),
            whole.offset(),
            whole.timestamp(),
            whole.timestampType(),
            whole.serializedKeySize(),
            value.length,
            whole.key(),
            value,
            whole.headers(),
            whole.leaderEpoch()));
  }

  private static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
    return new TopicPartition(record.topic(), record.partition());
  }
}
