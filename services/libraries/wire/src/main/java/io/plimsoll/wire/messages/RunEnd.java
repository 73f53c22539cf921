package io.plimsoll.wire.messages;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.avro.ContainerMessage;
import io.plimsoll.wire.avro.RunEndMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.topics.Keys;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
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

  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /**
   * A UUID names a run alone, even if its job's name changes between events. Any other id, such as
   * a date, may be another job's too.
   */
  public String key() {
    return keyOf(job, runId);
  }

  static String keyOf(String job, String runId) {
    return UUID.matcher(runId).matches() ? runId : Keys.of(job, runId);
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
