package io.plimsoll.catalog.ingestion;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.runtime.metrics.ServiceMeter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Moves records from a consumer to the ingestion. Offsets are committed after the database is,
 * never before.
 */
public final class IngestionLoop implements ConsumerRebalanceListener {
  private static final Duration POLL = Duration.ofMillis(500);

  /** Well within a session's timeout. */
  private static final Duration SAFE_OWNERSHIP = Duration.ofSeconds(5);

  /** In SQLite, the acknowledgement of a load waits for the transaction that is under way. */
  private static final int RECORDS_IN_A_TRANSACTION = 25;

  private final Consumer<byte[], byte[]> consumer;
  private final Ingestion ingestion;
  private final SyncBacklog syncs;

  public IngestionLoop(Consumer<byte[], byte[]> consumer, Ingestion ingestion) {
    this.consumer = consumer;
    this.ingestion = ingestion;
    this.syncs = new SyncBacklog(ingestion.replies());
  }

  /**
   * Stores what has arrived, and then one small part of a sync. After an outage, which is thrown,
   * it can be repeated.
   */
  public void step() {
    if (syncs.isFull()) {
      consumer.pause(syncs.unstored().keySet());
    } else {
      consumer.resume(consumer.paused());
    }
    long polledAtNanos = System.nanoTime();
    ConsumerRecords<byte[], byte[]> records = consumer.poll(syncs.isEmpty() ? POLL : Duration.ZERO);
    if (records.isEmpty() && syncs.isEmpty()) {
      return;
    }
    store(records, polledAtNanos);
    if (!syncs.isEmpty()) {
      ingestion.ingest(List.of(syncs.first()), () -> fence(polledAtNanos, Map.of()));
      syncs.removeFirst();
    }
    if (syncs.isEmpty()) {
      consumer.commitAsync();
    } else if (!records.isEmpty()) {
      consumer.commitAsync(heldBack(records.nextOffsets()), (offsets, failure) -> {});
    }
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    syncs.forget(partitions);
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

  private void store(ConsumerRecords<byte[], byte[]> records, long polledAtNanos) {
    Map<TopicPartition, OffsetAndMetadata> starts =
        records.partitions().stream()
            .collect(
                toMap(it -> it, it -> new OffsetAndMetadata(records.records(it).get(0).offset())));
    List<ConsumerRecord<byte[], byte[]>> now = new ArrayList<>();
    List<ConsumerRecord<byte[], byte[]>> later = new ArrayList<>();
    records.forEach(record -> (syncs.takes(record) ? later : now).add(record));
    now.sort(Comparator.comparing(ingestion::comesLast));
    try {
      for (int from = 0; from < now.size(); from += RECORDS_IN_A_TRANSACTION) {
        ingestion.ingest(
            now.subList(from, Math.min(now.size(), from + RECORDS_IN_A_TRANSACTION)),
            () -> fence(polledAtNanos, starts));
      }
    } catch (RuntimeException outage) {
      starts.forEach(consumer::seek);
      throw outage;
    }
    later.forEach(syncs::add);
    records
        .partitions()
        .forEach(
            it ->
                ServiceMeter.RECORDS
                    .counter(IngestionThread.CONSUMER, it.topic())
                    .increment(records.records(it).size()));
  }

  /**
   * After a long pause the partitions may be another replica's, and this batch would overwrite its
   * newer rows. Kafka takes a commit only from their owner.
   */
  private void fence(long polledAtNanos, Map<TopicPartition, OffsetAndMetadata> starts) {
    if (System.nanoTime() - polledAtNanos > SAFE_OWNERSHIP.toNanos()) {
      consumer.commitSync(heldBack(starts), SAFE_OWNERSHIP);
    }
  }

  private Map<TopicPartition, OffsetAndMetadata> heldBack(
      Map<TopicPartition, OffsetAndMetadata> offsets) {
    Map<TopicPartition, OffsetAndMetadata> held = new HashMap<>(offsets);
    held.putAll(syncs.unstored());
    return held;
  }
}
