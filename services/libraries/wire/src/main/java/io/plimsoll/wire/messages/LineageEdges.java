package io.plimsoll.wire.messages;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.avro.LineageEdgesMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.mappings.AvroConversions;
import io.plimsoll.wire.mappings.ContainerMapping;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The containers that one job last read to write another. A record replaces the earlier one of the
 * same output and job, so what lies upstream of a container is the inputs of all its records. The
 * edges of several jobs can form a cycle.
 *
 * @param inputs never the output itself; empty once the job reads no other container
 * @param writtenOutput set if this corrects the names in that output's record for the job
 */
public record LineageEdges(
    ContainerName output,
    String job,
    List<ContainerName> inputs,
    Instant seenAt,
    @Nullable ContainerName writtenOutput) {
  public static final int MAX_INPUTS = 400;

  public static final Codec<LineageEdges> CODEC =
      AvroCodecs.singleObject(LineageEdgesMessage.class)
          .mapped(LineageEdges::toAvro, LineageEdges::fromAvro);

  public LineageEdges(
      ContainerName output, String job, List<ContainerName> inputs, Instant seenAt) {
    this(output, job, inputs, seenAt, null);
  }

  public String key() {
    return Keys.of(output, job);
  }

  /** A job's corrections share a partition, so that the last one made is the last one read. */
  public String topicKey() {
    return writtenOutput == null ? key() : Keys.of(job, writtenOutput, "corrected");
  }

  public boolean isCorrection() {
    return writtenOutput != null;
  }

  public LineageEdgesMessage toAvro() {
    return new LineageEdgesMessage(
        ContainerMapping.toAvro(output),
        job,
        inputs.stream().map(ContainerMapping::toAvro).toList(),
        seenAt,
        AvroConversions.ifPresent(writtenOutput, ContainerMapping::toAvro));
  }

  public static LineageEdges fromAvro(LineageEdgesMessage message) {
    return new LineageEdges(
        ContainerMapping.fromAvro(message.getOutput()),
        message.getJob(),
        message.getInputs().stream().map(ContainerMapping::fromAvro).toList(),
        message.getSeenAt(),
        AvroConversions.ifPresent(message.getWrittenOutput(), ContainerMapping::fromAvro));
  }
}
