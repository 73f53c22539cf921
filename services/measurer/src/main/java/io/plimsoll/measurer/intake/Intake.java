package io.plimsoll.measurer.intake;

import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.scans.Load;
import io.plimsoll.runtime.streams.Blueprint;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.Dispatch;
import io.plimsoll.wire.messages.Rejection;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Instant;

/**
 * Validates load events and keys them by container: pipelines use any key, and their clients hash
 * keys differently from Java's. It is a topology of its own so that a registry outage, which only
 * outsiders' records have to wait for, holds up no reading.
 */
public final class Intake {
  private final Task task;
  private final Topic<Dispatch> commands;
  private final Datastores datastores;
  private final LineageIntake lineage;

  private Intake(
      Task task, Topic<Dispatch> commands, Datastores datastores, LineageIntake lineage) {
    this.lineage = lineage;
    this.task = task;
    this.commands = commands;
    this.datastores = datastores;
  }

  public static Blueprint<Intake> blueprint(
      Topics topics, Datastores datastores, DatasetMap datasets, Clock clock) {
    return new Blueprint<>(
            topics,
            clock,
            task ->
                new Intake(
                    task,
                    topics.commands(),
                    datastores,
                    new LineageIntake(task, topics, datastores, datasets)))
        .reads(topics.loads(), Intake::onEvent)
        .reads(topics.openLineage(), (intake, event) -> intake.lineage.onEvent(event))
        .relaysCanaries(Canary.Stage.INTAKE, intake -> intake.task)
        .writes(topics.commands(), topics.runEnds(), topics.lineageEdges(), topics.unmappedRuns());
  }

  private void onEvent(Fields event) {
    Instant now = task.now();
    Instant sentAt = task.sentAt().filter(now::isAfter).orElse(now);
    Rejection.Origin origin = task.origin();
    // Derived from the record, so that reading the topic again finds the same load. The
    // timestamp tells it from a load at the same offset before the topic was made anew.
    String id =
        "kafka-%d-%d-%d"
            .formatted(
                origin.partition(),
                origin.offset(),
                task.sentAt().orElse(Instant.EPOCH).toEpochMilli());
    task.publish(commands, new Dispatch(Load.from(event, datastores, id, sentAt, now), null));
  }
}
