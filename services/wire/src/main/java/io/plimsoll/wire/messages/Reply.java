package io.plimsoll.wire.messages;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.wire.avro.ReplyKind;
import io.plimsoll.wire.avro.ReplyMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import org.jspecify.annotations.Nullable;

/** Tells the catalog that an operation with no verdicts has ended, and why if it failed. */
public record Reply(long operationId, @Nullable String error) {
  public static final Codec<Reply> CODEC =
      AvroCodecs.singleObject(ReplyMessage.class).mapped(Reply::toAvro, Reply::fromAvro);

  private ReplyMessage toAvro() {
    return new ReplyMessage(ReplyKind.OPERATION_ENDED, operationId, error);
  }

  private static Reply fromAvro(ReplyMessage message) {
    return switch (message.getKind()) {
      case OPERATION_ENDED -> new Reply(message.getOperationId(), message.getError());
      case UNKNOWN -> throw new InvalidInputException("kind", "is unknown to this release");
    };
  }
}
