package io.plimsoll.catalog.ingestion;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyRows;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.catalog.loads.VerdictRows;
import io.plimsoll.catalog.operations.OperationRows;
import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.wire.messages.Reply;
import io.plimsoll.wire.topics.SummaryKey;
import io.plimsoll.wire.topics.Topics;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;

/** The work of one ingesting transaction. */
final class Batch {
  private final Handle handle;
  private final Containers containers;
  private final Topics topics;
  private final Instant now;
  private final Map<ContainerName, Long> containerIds = new HashMap<>();
  private final Set<Object> subjects = new HashSet<>();
  private final Set<Long> scannedChecks = new TreeSet<>();

  Batch(Handle handle, Containers containers, Topics topics, Instant now) {
    this.handle = handle;
    this.containers = containers;
    this.topics = topics;
    this.now = now;
  }

  /** Returns what there is now news of, for the requests that wait. */
  Set<Object> storeAll(List<ConsumerRecord<byte[], byte[]>> records) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      String topic = record.topic();
      if (topic.equals(topics.results().name())) {
        store(topics.results().decode(record.value()));
      } else if (topic.equals(topics.anomalies().name())) {
        store(topics.anomalies().decode(record.value()));
      } else if (topic.equals(topics.replies().name())) {
        store(topics.replies().decode(record.value()));
      } else if (record.value() == null) {
        SummaryKey key = SummaryKey.parse(new String(record.key(), UTF_8));
        new SummaryRows(handle).delete(idOf(key.container()), key);
      } else {
        DaySummary summary = topics.dailySummaries().decode(record.value());
        new SummaryRows(handle).save(idOf(summary.container()), summary);
      }
    }
    // In the verdicts' own transaction, so whoever has seen one finds its comparisons locked.
    new CheckRows(handle).lockComparisons(List.copyOf(scannedChecks));
    return subjects;
  }

  private void store(Verdict verdict) {
    if (!new VerdictRows(handle).insertIfAbsent(idOf(verdict.scan().container()), verdict)) {
      return;
    }
    verdict.results().forEach(result -> scannedChecks.add(result.check().id()));
    Long operation = verdict.scan().operationId();
    if (operation != null) {
      new OperationRows(handle).advance(operation, 1, now);
      subjects.add(operation);
    }
  }

  private void store(AnomalyEvent event) {
    new AnomalyRows(handle).save(idOf(event.anomaly().container()), event);
    subjects.add(Anomalies.ANY);
  }

  private void store(Reply reply) {
    new OperationRows(handle).end(reply, now);
    subjects.add(reply.operationId());
  }

  private long idOf(ContainerName container) {
    subjects.add(container);
    return containerIds.computeIfAbsent(container, name -> containers.discover(handle, name).id());
  }
}
