package io.plimsoll.wire.backups;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.wire.avro.StateRequestMessage;
import io.plimsoll.wire.avro.StateStep;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import java.util.List;

/**
 * What one task of one service is to do with its stores.
 *
 * @param address a key that leads to the task's partition
 * @param session the backup or restore that asks
 * @param deadline after which nobody waits, and the request is ignored
 */
public record StateRequest(
    String id,
    String service,
    String address,
    Step step,
    String session,
    List<StateEntry> entries,
    Instant deadline) {
  public static final Codec<StateRequest> CODEC =
      AvroCodecs.singleObject(StateRequestMessage.class)
          .mapped(StateRequest::toAvro, StateRequest::fromAvro);

  /** What can be asked. */
  public enum Step {
    /** Take a snapshot of the stores. */
    OPEN,
    /** Give its next entries. */
    READ,
    /** Let go of it. */
    CLOSE,
    /** Add these entries to the stores. */
    WRITE
  }

  private StateRequestMessage toAvro() {
    return new StateRequestMessage(
        id,
        service,
        address,
        StateStep.valueOf(step.name()),
        session,
        entries.stream().map(StateEntry::toAvro).toList(),
        deadline);
  }

  private static StateRequest fromAvro(StateRequestMessage message) {
    if (message.getStep() == StateStep.UNKNOWN) {
      throw new InvalidInputException("step", "is one that only a later release knows");
    }
    return new StateRequest(
        message.getId(),
        message.getService(),
        message.getAddress(),
        Step.valueOf(message.getStep().name()),
        message.getSession(),
        message.getEntries().stream().map(StateEntry::fromAvro).toList(),
        message.getDeadline());
  }
}
