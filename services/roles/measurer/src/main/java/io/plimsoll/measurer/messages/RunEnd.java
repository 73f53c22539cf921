package io.plimsoll.measurer.messages;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.measurer.avro.RunEndMessage;
import io.plimsoll.wire.avro.ContainerMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.messages.LineageEvent;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An OpenLineage run's last event, keyed by run so that its failure and its completion meet in one
 * task.
 *
 * @param outputs the containers that the run loaded, unless it failed
 * @param datastores those that the sender may speak for; null for all
 * @param inOrder whether the run's earlier events are known to come before this one
 */
public record RunEnd(
    String job,
    String runId,
    boolean failed,
    List<ContainerName> outputs,
    @Nullable List<String> datastores,
    boolean inOrder,
    Instant endedAt) {

  public static final Codec<RunEnd> CODEC =
      AvroCodecs.singleObject(RunEndMessage.class).mapped(RunEnd::toAvro, RunEnd::fromAvro);

  public static Topic<RunEnd> topicOf(Topics topics) {
    return topics.runEnds().holding(RunEnd::key, CODEC);
  }

  public String key() {
    return LineageEvent.keyOfRun(job, runId);
  }

  private RunEndMessage toAvro() {
    return new RunEndMessage(
        job,
        runId,
        failed,
        outputs.stream().map(it -> new ContainerMessage(it.datastore(), it.name())).toList(),
        datastores,
        inOrder,
        endedAt);
  }

  private static RunEnd fromAvro(RunEndMessage message) {
    return new RunEnd(
        message.getJob(),
        message.getRunId(),
        message.getFailed(),
        message.getOutputs().stream()
            .map(it -> new ContainerName(it.getDatastore(), it.getContainer()))
            .toList(),
        message.getDatastores(),
        message.getInOrder(),
        message.getEndedAt());
  }
}
