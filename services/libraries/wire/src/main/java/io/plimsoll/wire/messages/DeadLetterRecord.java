package io.plimsoll.wire.messages;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.schemas.events.DeadLetter;
import io.plimsoll.wire.mappings.AvroConversions;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Objects;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A record that could not be used, on its way to the dead letters.
 *
 * @param truncated whether the key or the value is only the start of the record's
 * @param field the field at fault, where one is
 */
public record DeadLetterRecord(
    Origin origin,
    @Nullable ByteBuffer key,
    @Nullable ByteBuffer value,
    boolean truncated,
    @Nullable String field,
    String reason,
    Instant rejectedAt) {
  private static final int MAX_KEY_BYTES = 16 * 1024;
  private static final int MAX_VALUE_BYTES = 800 * 1024;
  private static final int MAX_REASON_CHARACTERS = 2000;
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetterRecord.class);

  /** Where a record lies, and when it was sent if it says. */
  public record Origin(String topic, int partition, long offset, @Nullable Instant sentAt) {
    /** For a dead letter that has been resent, where and when it first came. */
    public static Origin of(
        String topic, int partition, long offset, long timestamp, Headers headers) {
      OriginalPosition first =
          OriginalPosition.of(headers)
              .orElseGet(
                  () -> new OriginalPosition(partition, offset, Instant.ofEpochMilli(timestamp)));
      return new Origin(
          topic,
          first.partition(),
          first.offset(),
          first.at().isAfter(Instant.EPOCH) ? first.at() : null);
    }
  }

  /** Rejects a record for the reason that an exception gives, and logs where it came from. */
  public static DeadLetterRecord of(
      Origin origin,
      byte @Nullable [] key,
      byte @Nullable [] value,
      RuntimeException cause,
      Instant now) {
    String field =
        cause instanceof InvalidInputException invalid && !invalid.field().isEmpty()
            ? invalid.field()
            : null;
    String reason = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    LOG.warn(
        "Dead letter from {}-{} at offset {}: {}",
        origin.topic(),
        origin.partition(),
        origin.offset(),
        Text.shortened(reason));
    return new DeadLetterRecord(
        origin,
        AvroConversions.ifPresent(key, ByteBuffer::wrap),
        AvroConversions.ifPresent(value, ByteBuffer::wrap),
        false,
        field,
        reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARACTERS)),
        now);
  }

  public DeadLetter toAvro() {
    ByteBuffer keptKey = cut(key, MAX_KEY_BYTES);
    ByteBuffer keptValue = cut(value, MAX_VALUE_BYTES);
    boolean cutNow = !Objects.equals(key, keptKey) || !Objects.equals(value, keptValue);
    return new DeadLetter(
        origin.topic(),
        origin.partition(),
        origin.offset(),
        keptKey,
        keptValue,
        truncated || cutNow,
        field,
        reason,
        rejectedAt,
        origin.sentAt());
  }

  public static DeadLetterRecord fromAvro(DeadLetter letter) {
    return new DeadLetterRecord(
        new Origin(
            letter.getTopic(), letter.getPartition(), letter.getOffset(), letter.getSentAt()),
        letter.getKey(),
        letter.getValue(),
        letter.getTruncated(),
        letter.getField(),
        letter.getReason(),
        letter.getRejectedAt());
  }

  private static @Nullable ByteBuffer cut(@Nullable ByteBuffer bytes, int max) {
    return bytes == null ? null : bytes.slice(0, Math.min(bytes.remaining(), max));
  }
}
