package io.plimsoll.wire.topics;

import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.anomalies.Triage;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.notices.Delivery;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.DailySummary;
import io.plimsoll.schemas.events.DeadLetter;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.schemas.events.ScanResult;
import io.plimsoll.schemas.registry.SchemaRegistry;
import io.plimsoll.wire.avro.DryRunMessage;
import io.plimsoll.wire.avro.TriageMessage;
import io.plimsoll.wire.backups.StateReply;
import io.plimsoll.wire.backups.StateRequest;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Framing;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.mappings.AnomalyMapping;
import io.plimsoll.wire.mappings.LearningMapping;
import io.plimsoll.wire.mappings.MeasurementMapping;
import io.plimsoll.wire.mappings.MonitorMapping;
import io.plimsoll.wire.mappings.NameLookupMapping;
import io.plimsoll.wire.mappings.VerdictMapping;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.messages.DatastorePatterns;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.messages.LineageEvent;
import io.plimsoll.wire.messages.LoadEvents;
import io.plimsoll.wire.messages.MeasureRequest;
import io.plimsoll.wire.messages.UnmappedRun;
import io.plimsoll.wire.notifications.ContainerLabels;
import io.plimsoll.wire.notifications.NoticeMapping;
import io.plimsoll.wire.notifications.RoutingTable;
import io.plimsoll.wire.training.TrainingReply;
import io.plimsoll.wire.training.TrainingRequest;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Every topic of one installation. One that holds bytes is private to a service, which says what
 * they mean.
 */
public record Topics(
    Topic<Fields> loads,
    Topic<Monitor> monitors,
    Topic<CommandEnvelope> unroutedLoads,
    Topic<Monitor> monitorsByDatastore,
    Topic<DatastorePatterns> patterns,
    Topic<NameLookup> nameLookups,
    Topic<CommandEnvelope> commands,
    Topic<MeasureRequest> measureRequests,
    Topic<byte[]> readings,
    Topic<CommandReply> replies,
    Topic<Measurement> measurements,
    Topic<Measurement> dryRuns,
    Topic<DaySummary> dailySummaries,
    Topic<LearnedLimits> learnedLimits,
    Topic<TrainingRequest> trainingRequests,
    Topic<TrainingReply> forecasts,
    Topic<Triage> triage,
    Topic<LineageEvent> openLineage,
    Topic<byte[]> runEnds,
    Topic<UnmappedRun> unmappedRuns,
    Topic<LineageEdges> lineageEdges,
    Topic<RoutingTable> routes,
    Topic<ContainerLabels> labels,
    Topic<byte[]> notifierEvents,
    Topic<Delivery> deliveries,
    Topic<Canary> canaries,
    Topic<StateRequest> stateRequests,
    Topic<StateReply> stateReplies,
    Topic<Verdict> results,
    Topic<AnomalyEvent> anomalies,
    Topic<DeadLetterRecord> deadLetters) {

  /**
   * How long work waits for a service that is down. Loads must be remembered for longer than this.
   */
  public static final Duration INPUT_RETENTION = Duration.ofDays(7);

  private static final Duration OUTPUT_RETENTION = Duration.ofDays(30);

  /**
   * Nothing on these is of use for long: the planner asks again, and nobody waits a day for a dry
   * run.
   */
  private static final Duration REQUEST_RETENTION = Duration.ofDays(1);

  /** A backup passes through these whole, and each record is read within minutes or never. */
  private static final Duration TRANSFER_RETENTION = Duration.ofHours(1);

  public static Topics of(String prefix, SchemaRegistry registry) {
    return of(prefix, Framing.builtIn(registry));
  }

  public static Topics of(String prefix, Framing framing) {
    String loads = PublicTopic.LOADS.topicName(prefix);
    String measurements = PublicTopic.MEASUREMENTS.topicName(prefix);
    String summaries = PublicTopic.DAILY_SUMMARIES.topicName(prefix);
    String results = PublicTopic.RESULTS.topicName(prefix);
    String anomalies = PublicTopic.ANOMALIES.topicName(prefix);
    String deadLetters = PublicTopic.DEAD_LETTERS.topicName(prefix);
    return new Topics(
        new Topic<>(
                loads,
                event -> "",
                LoadEvents.codec(AvroCodecs.framed(loads, LoadCompleted.class, framing)),
                INPUT_RETENTION,
                false)
            .openToOutsiders(),
        byContainer(prefix + "monitors", Monitor::container, MonitorMapping.CODEC, null),
        new Topic<>(
            prefix + "unrouted-loads",
            it -> it.command().container().datastore(),
            CommandEnvelope.CODEC,
            INPUT_RETENTION,
            true),
        new Topic<>(
            prefix + "monitors-by-datastore",
            it -> it.container().datastore(),
            MonitorMapping.CODEC,
            INPUT_RETENTION,
            true),
        new Topic<>(
            prefix + "patterns", DatastorePatterns::datastore, DatastorePatterns.CODEC, null, true),
        new Topic<>(
            prefix + "name-lookups",
            NameLookup::datastore,
            NameLookupMapping.CODEC,
            REQUEST_RETENTION,
            true),
        byContainer(
            prefix + "commands",
            it -> it.command().container(),
            CommandEnvelope.CODEC,
            INPUT_RETENTION),
        byContainer(
            prefix + "measure-requests",
            MeasureRequest::container,
            MeasureRequest.CODEC,
            REQUEST_RETENTION),
        Topic.ofBytes(prefix + "readings", REQUEST_RETENTION),
        byContainer(
            prefix + "replies", it -> it.scan().container(), CommandReply.CODEC, OUTPUT_RETENTION),
        byContainer(
            measurements,
            it -> it.scan().container(),
            RecordTruncator.fitting(
                AvroCodecs.framed(
                        measurements, io.plimsoll.schemas.events.Measurement.class, framing)
                    .<Measurement>mapped(MeasurementMapping::toAvro, MeasurementMapping::fromAvro),
                RecordTruncator::measurement),
            OUTPUT_RETENTION),
        byContainer(
            prefix + "dry-runs",
            it -> it.scan().container(),
            RecordTruncator.fitting(
                AvroCodecs.singleObject(DryRunMessage.class)
                    .<Measurement>mapped(
                        it -> new DryRunMessage(MeasurementMapping.toAvro(it)),
                        message -> MeasurementMapping.fromAvro(message.getMeasurement())),
                RecordTruncator::measurement),
            REQUEST_RETENTION),
        new Topic<>(
            summaries,
            it -> SummaryKey.of(it).toString(),
            AvroCodecs.framed(summaries, DailySummary.class, framing)
                .<DaySummary>mapped(MeasurementMapping::toAvro, MeasurementMapping::fromAvro),
            null,
            true),
        new Topic<>(
            prefix + "learned-limits",
            it -> Keys.of(it.container(), it.learner().label()),
            LearningMapping.CODEC,
            null,
            true),
        byContainer(
            prefix + "training-requests",
            TrainingRequest::container,
            TrainingRequest.CODEC,
            REQUEST_RETENTION),
        byContainer(
            prefix + "forecasts", TrainingReply::container, TrainingReply.CODEC, REQUEST_RETENTION),
        byContainer(
            prefix + "triage",
            Triage::container,
            AvroCodecs.singleObject(TriageMessage.class)
                .<Triage>mapped(AnomalyMapping::toAvro, AnomalyMapping::fromAvro),
            INPUT_RETENTION),
        new Topic<>(
                prefix + "openlineage",
                LineageEvent::key,
                LineageEvent.CODEC,
                INPUT_RETENTION,
                false)
            .openToOutsiders(),
        Topic.ofBytes(prefix + "run-ends", INPUT_RETENTION),
        new Topic<>(
            prefix + "unmapped-runs", UnmappedRun::job, UnmappedRun.CODEC, INPUT_RETENTION, false),
        // Nobody says that a job has gone, so no tombstone could: its edges just stop being
        // renewed.
        new Topic<>(
                prefix + "lineage-edges",
                LineageEdges::topicKey,
                LineageEdges.CODEC,
                OUTPUT_RETENTION,
                true)
            .alsoCompacted(),
        new Topic<>(prefix + "routes", it -> Keys.NOTIFIER, RoutingTable.CODEC, null, true),
        byContainer(prefix + "labels", ContainerLabels::container, ContainerLabels.CODEC, null),
        Topic.ofBytes(prefix + "bulletins", OUTPUT_RETENTION),
        new Topic<>(
            prefix + "deliveries",
            it -> Keys.NOTIFIER,
            NoticeMapping.DELIVERY,
            OUTPUT_RETENTION,
            true),
        new Topic<>(prefix + "canaries", Canary::key, Canary.CODEC, REQUEST_RETENTION, true),
        new Topic<>(
            prefix + "state-requests",
            StateRequest::address,
            StateRequest.CODEC,
            TRANSFER_RETENTION,
            true),
        new Topic<>(
            prefix + "state-replies",
            StateReply::requestId,
            StateReply.CODEC,
            TRANSFER_RETENTION,
            false),
        byContainer(
            results,
            it -> it.scan().container(),
            RecordTruncator.fittingVerdicts(
                AvroCodecs.framed(results, ScanResult.class, framing)
                    .<Verdict>mapped(VerdictMapping::toAvro, VerdictMapping::fromAvro)),
            OUTPUT_RETENTION),
        byContainer(
            anomalies,
            it -> it.anomaly().container(),
            AvroCodecs.framed(anomalies, io.plimsoll.schemas.events.AnomalyEvent.class, framing)
                .<AnomalyEvent>mapped(AnomalyMapping::toAvro, AnomalyMapping::fromAvro),
            OUTPUT_RETENTION),
        new Topic<>(
            deadLetters,
            it -> it.origin().topic(),
            AvroCodecs.framed(deadLetters, DeadLetter.class, framing)
                .mapped(DeadLetterRecord::toAvro, DeadLetterRecord::fromAvro),
            OUTPUT_RETENTION,
            false));
  }

  public List<Topic<?>> all() {
    return List.of(
        loads,
        monitors,
        unroutedLoads,
        monitorsByDatastore,
        patterns,
        nameLookups,
        commands,
        measureRequests,
        readings,
        replies,
        measurements,
        dryRuns,
        dailySummaries,
        learnedLimits,
        trainingRequests,
        forecasts,
        triage,
        openLineage,
        runEnds,
        unmappedRuns,
        lineageEdges,
        routes,
        labels,
        notifierEvents,
        deliveries,
        canaries,
        stateRequests,
        stateReplies,
        results,
        anomalies,
        deadLetters);
  }

  private static <V> Topic<V> byContainer(
      String name,
      Function<V, ContainerName> container,
      Codec<V> codec,
      @Nullable Duration retention) {
    return new Topic<>(name, container.andThen(ContainerName::toString), codec, retention, true);
  }
}
