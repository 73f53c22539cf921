package io.plimsoll.catalog.ingestion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyRows;
import io.plimsoll.catalog.canary.CanaryRows;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.containers.ColumnMapRows;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.containers.InspectionRows;
import io.plimsoll.catalog.containers.SchemaHistoryRows;
import io.plimsoll.catalog.deadletters.DeadLetterRows;
import io.plimsoll.catalog.deliveries.Deliveries;
import io.plimsoll.catalog.deliveries.DeliveryRows;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.catalog.lineage.LineageRows;
import io.plimsoll.catalog.lineage.UpstreamScans;
import io.plimsoll.catalog.loads.LoadRows;
import io.plimsoll.catalog.names.NameLookups;
import io.plimsoll.catalog.names.NameRows;
import io.plimsoll.catalog.operations.OperationRows;
import io.plimsoll.catalog.operations.StepRows;
import io.plimsoll.catalog.verdicts.VerdictRows;
import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.topics.SummaryKey;
import io.plimsoll.wire.topics.Topics;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;

/** The work of one ingesting transaction. */
final class IngestionBatch {
  private final Handle handle;
  private final Containers containers;
  private final ManagedCheckCreator managedChecks;
  private final Topics topics;
  private final Instant now;
  private final Map<ContainerName, Long> containerIds = new HashMap<>();
  private final Set<Object> subjects = new HashSet<>();
  private final Set<Long> scannedChecks = new TreeSet<>();
  private final Map<String, Long> newVerdicts = new TreeMap<>();
  private final List<AnomalyEvent> newEvents = new ArrayList<>();

  IngestionBatch(
      Handle handle,
      Containers containers,
      ManagedCheckCreator managedChecks,
      Topics topics,
      Instant now) {
    this.handle = handle;
    this.containers = containers;
    this.managedChecks = managedChecks;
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
      } else if (topic.equals(topics.learnedLimits().name())) {
        LearnedLimits limits = topics.learnedLimits().decode(record.value());
        managedChecks.onLimits(handle, idOf(limits.container()), limits);
      } else if (topic.equals(topics.lineageEdges().name())) {
        store(topics.lineageEdges().decode(record.value()));
      } else if (topic.equals(topics.nameLookups().name())) {
        new NameRows(handle).save(topics.nameLookups().decode(record.value()));
        subjects.add(NameLookups.ANY);
      } else if (topic.equals(topics.unmappedRuns().name())) {
        new LineageRows(handle).count(topics.unmappedRuns().decode(record.value()));
      } else if (topic.equals(topics.deliveries().name())) {
        new DeliveryRows(handle).save(topics.deliveries().decode(record.value()));
        subjects.add(Deliveries.ANY);
      } else if (topic.equals(topics.deadLetters().name())) {
        new DeadLetterRows(handle).save(topics.deadLetters().decode(record.value()));
      } else if (topic.equals(topics.canaries().name())) {
        new CanaryRows(handle).save(topics.canaries().decode(record.value()));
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
    newVerdicts.forEach(
        (datastore, count) ->
            new VerdictRows(handle).addActivity(LocalDate.ofInstant(now, UTC), datastore, count));
    // Last, so that the batch's own edges and verdicts count.
    new UpstreamScans(handle, containers.datastores(), topics.commands(), now).request(newEvents);
    return subjects;
  }

  private void store(Verdict verdict) {
    if (new VerdictRows(handle).insertIfAbsent(idOf(verdict.scan().container()), verdict)) {
      newVerdicts.merge(verdict.scan().container().datastore(), 1L, Long::sum);
      verdict.results().forEach(result -> scannedChecks.add(result.check().id()));
      endStep(new CommandReply.Ended(verdict.scan(), verdict.reading(), null));
    }
  }

  private void store(LineageEdges edges) {
    ContainerName output = containers.names().lastMeasured(handle, edges.output());
    List<ContainerName> inputs =
        edges.inputs().stream()
            .map(it -> containers.names().lastMeasured(handle, it))
            .filter(it -> !it.equals(output))
            .distinct()
            .toList();
    new LineageRows(handle).save(new LineageEdges(output, edges.job(), inputs, edges.seenAt()));
  }

  private void store(AnomalyEvent event) {
    if (new AnomalyRows(handle).save(idOf(event.anomaly().container()), event)) {
      newEvents.add(event);
    }
    subjects.add(Anomalies.ANY);
  }

  private void store(CommandReply reply) {
    Scan scan = reply.scan();
    if (reply instanceof CommandReply.Availability availability) {
      new InspectionRows(handle).setInaccessible(idOf(scan.container()), availability.reason());
    } else if (reply instanceof CommandReply.Concluded concluded) {
      new InspectionRows(handle).setSummary(idOf(scan.container()), concluded.summary());
    } else if (reply instanceof CommandReply.Profiled profiled) {
      new ColumnMapRows(handle).save(idOf(scan.container()), profiled.days(), profiled.notes());
    } else if (reply instanceof CommandReply.SchemaSeen seen) {
      new SchemaHistoryRows(handle).save(idOf(scan.container()), seen.version());
    } else if (reply instanceof CommandReply.Received received) {
      new LoadRows(handle).confirm(idOf(scan.container()), scan, received.numbers(), now);
    } else if (reply instanceof CommandReply.Found found) {
      int added = containers.sync(handle, scan.container().datastore(), found.page().containers());
      new OperationRows(handle).found(requireNonNull(scan.operationId()), found.page(), added);
    } else if (reply instanceof CommandReply.Ended ended) {
      ContainerDescription profile = ended.description();
      if (scan.trigger() == Trigger.PROFILE && profile != null) {
        new InspectionRows(handle).saveProfile(idOf(scan.container()), ended.reading(), profile);
      }
      endStep(ended);
    }
  }

  private void endStep(CommandReply.Ended ended) {
    Long operation = ended.scan().operationId();
    if (operation != null) {
      new StepRows(handle).end(operation, ended, now);
      subjects.add(operation);
    }
  }

  private long idOf(ContainerName container) {
    subjects.add(container);
    return containerIds.computeIfAbsent(container, name -> containers.discover(handle, name).id());
  }
}
