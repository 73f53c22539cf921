package io.plimsoll.wire.backups;

import io.plimsoll.wire.avro.StateReplyMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task's answer to a {@link StateRequest}.
 *
 * @param more whether its snapshot has further entries
 * @param problem why the task could not do it
 */
public record StateReply(
    String requestId,
    List<StateEntry> entries,
    boolean more,
    Instant answeredAt,
    @Nullable String problem) {
  public static final Codec<StateReply> CODEC =
      AvroCodecs.singleObject(StateReplyMessage.class)
          .mapped(StateReply::toAvro, StateReply::fromAvro);

  private StateReplyMessage toAvro() {
    return new StateReplyMessage(
        requestId, entries.stream().map(StateEntry::toAvro).toList(), more, answeredAt, problem);
  }

  private static StateReply fromAvro(StateReplyMessage message) {
    return new StateReply(
        message.getRequestId(),
        message.getEntries().stream().map(StateEntry::fromAvro).toList(),
        message.getMore(),
        message.getAnsweredAt(),
        message.getProblem());
  }
}
