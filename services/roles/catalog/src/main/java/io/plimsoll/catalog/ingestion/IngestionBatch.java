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
import io.plimsoll.catalog.lineage.EdgeWriter;
import io.plimsoll.catalog.lineage.LineageRows;
import io.plimsoll.catalog.lineage.UpstreamScans;
import io.plimsoll.catalog.loads.LoadRows;
import io.plimsoll.catalog.names.NameLookups;
import io.plimsoll.catalog.names.NameRows;
import io.plimsoll.catalog.operations.OperationRows;
import io.plimsoll.catalog.operations.StepRows;
import io.plimsoll.catalog.operations.SyncRunner;
import io.plimsoll.catalog.operations.UnlistedContainers;
import io.plimsoll.catalog.runs.TestChecks;
import io.plimsoll.catalog.verdicts.VerdictRows;
import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.SummaryKey;
import io.plimsoll.wire.topics.Topics;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final TestChecks tests;
  private final IngestedContainers named;
  private final EdgeWriter edges;
  private final Set<Object> subjects = new HashSet<>();
  private final Set<Long> scannedChecks = new TreeSet<>();
  private final Map<String, Long> newVerdicts = new TreeMap<>();
  private final List<AnomalyEvent> newEvents = new ArrayList<>();

  IngestionBatch(
      Handle handle,
      Containers containers,
      ManagedCheckCreator managedChecks,
      TestChecks tests,
      Topics topics,
      Instant now) {
    this.handle = handle;
    this.containers = containers;
    this.managedChecks = managedChecks;
    this.topics = topics;
    this.now = now;
    this.tests = tests;
    this.named = new IngestedContainers(handle, containers);
    this.edges = new EdgeWriter(handle, containers.names(), topics.lineageEdges());
  }

  /** Returns what there is now news of, for the requests that wait. */
  Set<Object> storeAll(List<ConsumerRecord<byte[], byte[]>> records) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      String topic = record.topic();
      if (topic.equals(topics.results().name())) {
        Verdict verdict = topics.results().decode(record.value());
        if (!named.predatesDeletion(verdict.scan().container(), record.timestamp(), now)) {
          store(verdict);
        }
      } else if (topic.equals(topics.anomalies().name())) {
        store(topics.anomalies().decode(record.value()));
      } else if (topic.equals(topics.replies().name())) {
        store(topics.replies().decode(record.value()), record.timestamp());
      } else if (topic.equals(topics.learnedLimits().name())) {
        Optional.ofNullable(record.value())
            .map(topics.learnedLimits()::decode)
            .ifPresent(this::store);
      } else if (topic.equals(topics.lineageEdges().name())) {
        edges.store(topics.lineageEdges().decode(record.value()));
      } else if (topic.equals(topics.nameLookups().name())) {
        store(topics.nameLookups().decode(record.value()));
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
        named.idOf(key.container()).ifPresent(id -> new SummaryRows(handle).delete(id, key));
      } else {
        DaySummary summary = topics.dailySummaries().decode(record.value());
        named.idOf(summary.container()).ifPresent(id -> new SummaryRows(handle).save(id, summary));
      }
    }
    // In the verdicts' own transaction, so whoever has seen one finds its comparisons locked.
    new CheckRows(handle).lockComparisons(List.copyOf(scannedChecks));
    newVerdicts.forEach(
        (datastore, count) ->
            new VerdictRows(handle).addActivity(LocalDate.ofInstant(now, UTC), datastore, count));
    // Last, so that the batch's own edges and verdicts count.
    new UpstreamScans(handle, containers.datastores(), topics.commands(), now).request(newEvents);
    subjects.addAll(named.names());
    return subjects;
  }

  private void store(Verdict verdict) {
    ContainerName container = verdict.scan().container();
    if (verdict.results().stream().anyMatch(it -> named.isDeleted(container, it.check()))) {
      return;
    }
    Optional<Long> id =
        verdict.scan().trigger() == Trigger.LOAD
            ? Optional.of(named.idOfLoaded(container))
            : named.idOf(container);
    if (id.isPresent() && new VerdictRows(handle).insertIfAbsent(id.get(), verdict)) {
      newVerdicts.merge(container.datastore(), 1L, Long::sum);
      verdict.results().forEach(result -> scannedChecks.add(result.check().id()));
      endStep(new CommandReply.Ended(verdict.scan(), verdict.reading(), null));
    }
  }

  private void store(LearnedLimits limits) {
    named.idOf(limits.container()).ifPresent(id -> managedChecks.onLimits(handle, id, limits));
  }

  private void store(NameLookup lookup) {
    new NameRows(handle).save(lookup);
    subjects.add(NameLookups.ANY);
    edges.onLookup(lookup);
  }

  private void store(AnomalyEvent event) {
    ContainerName container = event.anomaly().container();
    if (!named.isDeleted(container, event.anomaly().latest().check())
        && named
            .idOf(container)
            .filter(id -> new AnomalyRows(handle).save(id, event))
            .isPresent()) {
      newEvents.add(event);
    }
    subjects.add(Anomalies.ANY);
  }

  private void store(CommandReply reply, long timestamp) {
    Scan scan = reply.scan();
    ContainerName container = scan.container();
    boolean registers =
        reply instanceof CommandReply.Received || reply instanceof CommandReply.Tested;
    if (registers && named.predatesDeletion(container, timestamp, now)) {
      return;
    }
    if (reply instanceof CommandReply.Received received) {
      new LoadRows(handle).confirm(named.idOfLoaded(container), scan, received.numbers(), now);
    } else if (reply instanceof CommandReply.Tested tested) {
      tests.record(handle, tested);
    } else if (reply instanceof CommandReply.Found found) {
      long operation = requireNonNull(scan.operationId());
      int added =
          containers.sync(handle, container.datastore(), operation, found.page().containers());
      new OperationRows(handle).found(operation, found.page(), added);
    } else if (reply instanceof CommandReply.Ended ended) {
      store(ended);
    } else {
      named.idOf(container).ifPresent(id -> storeFinding(id, reply));
    }
  }

  private void store(CommandReply.Ended ended) {
    Scan scan = ended.scan();
    ContainerDescription profile = ended.description();
    if (scan.trigger() == Trigger.PROFILE && profile != null) {
      named
          .idOf(scan.container())
          .ifPresent(id -> new InspectionRows(handle).saveProfile(id, ended.reading(), profile));
    }
    if (scan.operationId() != null && scan.container().name().equals(SyncRunner.EVERY_CONTAINER)) {
      new UnlistedContainers(handle, topics.commands()).lookFor(ended);
    }
    endStep(ended);
  }

  private void storeFinding(long containerId, CommandReply reply) {
    if (reply instanceof CommandReply.Availability availability) {
      new InspectionRows(handle).setInaccessible(containerId, availability.reason());
    } else if (reply instanceof CommandReply.Concluded concluded) {
      new InspectionRows(handle).setSummary(containerId, concluded.summary());
    } else if (reply instanceof CommandReply.Profiled profiled) {
      new ColumnMapRows(handle).save(containerId, profiled.days(), profiled.notes());
    } else if (reply instanceof CommandReply.SchemaSeen seen) {
      new SchemaHistoryRows(handle).save(containerId, seen.version());
    }
  }

  private void endStep(CommandReply.Ended ended) {
    Long operation = ended.scan().operationId();
    if (operation != null) {
      new StepRows(handle).end(operation, ended, now);
      subjects.add(operation);
    }
  }
}
