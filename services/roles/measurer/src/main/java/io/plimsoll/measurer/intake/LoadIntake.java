package io.plimsoll.measurer.intake;

import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.input.Fields;
import io.plimsoll.measurer.messages.RunEnd;
import io.plimsoll.runtime.streams.ServiceTopology;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Validates load events and keys them by container: pipelines use any key, and their clients hash
 * keys differently from Java's. Then it routes them, by datastore, to the containers that their
 * names mean. It is a topology of its own so that a registry outage, which only outsiders' records
 * have to wait for, holds up no reading.
 */
public final class LoadIntake {
  private final TaskContext task;
  private final Topics topics;
  private final LoadRouter router;
  private final KnownDatastores datastores;
  private final LineageIntake lineage;

  private LoadIntake(
      TaskContext task, Topics topics, KnownDatastores datastores, DatasetMap datasets) {
    this.task = task;
    this.topics = topics;
    this.datastores = datastores;
    this.lineage = new LineageIntake(task, topics, datastores, datasets);
    this.router = new LoadRouter(task, topics, datastores);
  }

  public static ServiceTopology<LoadIntake> serviceTopology(
      Topics topics, KnownDatastores datastores, DatasetMap datasets, Clock clock) {
    return new ServiceTopology<>(
            topics, clock, task -> new LoadIntake(task, topics, datastores, datasets))
        .reads(topics.loads(), LoadIntake::onEvent)
        .reads(topics.openLineage(), (intake, event) -> intake.lineage.onEvent(event))
        .reads(
            topics.monitors(),
            (intake, monitor) -> intake.task.publish(topics.monitorsByDatastore(), monitor))
        .relaysCanaries(Canary.Stage.INTAKE, intake -> intake.task)
        .writes(
            topics.unroutedLoads(),
            topics.monitorsByDatastore(),
            RunEnd.topicOf(topics),
            topics.lineageEdges(),
            topics.unmappedRuns())
        .reads(topics.unroutedLoads(), (intake, it) -> intake.router.onLoad((Load) it.command()))
        .reads(topics.monitorsByDatastore(), (intake, it) -> intake.router.onMonitor(it))
        .reads(topics.patterns(), (intake, it) -> intake.router.onPatterns(it))
        .reads(topics.nameLookups(), (intake, it) -> intake.router.onLookup(it))
        .keeps(
            ContainerIndex.CONTAINERS, ContainerIndex.PATTERNS, LoadRouter.HOLDS, LoadRouter.HELD)
        .writes(topics.commands(), topics.measureRequests(), topics.replies())
        .every(Duration.ofSeconds(5), intake -> intake.router.review());
  }

  private void onEvent(Fields event) {
    Instant now = task.now();
    Instant sentAt = task.sentAt().filter(now::isAfter).orElse(now);
    DeadLetterRecord.Origin origin = task.origin();
    // Derived from the record, so that reading the topic again finds the same load. The
    // timestamp tells it from a load at the same offset before the topic was made anew.
    String id =
        "kafka-%d-%d-%d"
            .formatted(
                origin.partition(),
                origin.offset(),
                task.sentAt().orElse(Instant.EPOCH).toEpochMilli());
    task.publish(
        topics.unroutedLoads(),
        new CommandEnvelope(Load.from(event, datastores, id, sentAt, now), null));
  }
}
