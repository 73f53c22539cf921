package io.plimsoll.wire.messages;

import io.plimsoll.wire.avro.DatasetMessage;
import io.plimsoll.wire.avro.UnmappedRunMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import java.util.List;

/**
 * A run that completed, and of which Plimsoll could not watch all that it wrote.
 *
 * @param outputs those that map to no datastore
 */
public record UnmappedRun(String job, String runId, List<Dataset> outputs, Instant seenAt) {
  public static final Codec<UnmappedRun> CODEC =
      AvroCodecs.singleObject(UnmappedRunMessage.class)
          .mapped(UnmappedRun::toAvro, UnmappedRun::fromAvro);

  private UnmappedRunMessage toAvro() {
    return new UnmappedRunMessage(
        job,
        runId,
        outputs.stream().map(it -> new DatasetMessage(it.namespace(), it.name())).toList(),
        seenAt);
  }

  private static UnmappedRun fromAvro(UnmappedRunMessage message) {
    return new UnmappedRun(
        message.getJob(),
        message.getRunId(),
        message.getOutputs().stream()
            .map(it -> new Dataset(it.getNamespace(), it.getName()))
            .toList(),
        message.getSeenAt());
  }
}
