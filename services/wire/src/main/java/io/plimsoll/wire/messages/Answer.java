package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.wire.avro.ReadingMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.MeasurementMapping;

/** The reading that a worker took for a request. */
public record Answer(String requestId, ContainerName container, Reading reading) {
  public static final Codec<Answer> CODEC =
      AvroCodecs.singleObject(ReadingMessage.class).mapped(Answer::toAvro, Answer::fromAvro);

  private ReadingMessage toAvro() {
    return new ReadingMessage(
        requestId,
        container.datastore(),
        container.name(),
        reading.takenAt(),
        each(reading.values(), MeasurementMapping::toAvro),
        each(reading.gaps(), MeasurementMapping::toAvro),
        reading.error());
  }

  private static Answer fromAvro(ReadingMessage message) {
    return new Answer(
        message.getRequestId(),
        new ContainerName(message.getDatastore(), message.getContainer()),
        new Reading(
            message.getTakenAt(),
            each(message.getValues(), MeasurementMapping::fromAvro),
            each(message.getGaps(), MeasurementMapping::fromAvro),
            message.getError()));
  }
}
