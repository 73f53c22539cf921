package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.wire.avro.ReceivedRecordState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.AvroConversions;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A record as it came from its topic. A task can store it, to handle or reject it later. */
public record ReceivedRecord(
    DeadLetterRecord.Origin origin, @Nullable ByteBuffer key, @Nullable ByteBuffer value) {
  public static final Codec<ReceivedRecord> CODEC =
      AvroCodecs.singleObject(ReceivedRecordState.class)
          .mapped(ReceivedRecord::toAvro, ReceivedRecord::fromAvro);

  public static ReceivedRecord of(
      DeadLetterRecord.Origin origin, byte @Nullable [] key, byte @Nullable [] value) {
    return new ReceivedRecord(
        origin, ifPresent(key, ByteBuffer::wrap), ifPresent(value, ByteBuffer::wrap));
  }

  public byte @Nullable [] keyBytes() {
    return ifPresent(key, AvroConversions::bytesOf);
  }

  public byte @Nullable [] valueBytes() {
    return ifPresent(value, AvroConversions::bytesOf);
  }

  private ReceivedRecordState toAvro() {
    return new ReceivedRecordState(
        origin.topic(), origin.partition(), origin.offset(), origin.sentAt(), key, value);
  }

  private static ReceivedRecord fromAvro(ReceivedRecordState it) {
    return new ReceivedRecord(
        new DeadLetterRecord.Origin(
            it.getTopic(), it.getPartition(), it.getOffset(), it.getSentAt()),
        it.getKey(),
        it.getValue());
  }
}
