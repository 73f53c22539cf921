package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.Scalars.ifPresent;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.wire.avro.AnswerMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.InspectionMapping;
import io.plimsoll.wire.mappings.NameLookupMapping;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a worker found for a request.
 *
 * @param page set on each answer to a sync but the last, which ends the request
 * @param lookup set on each answer to a lookup
 */
public record Answer(
    String requestId,
    ContainerName container,
    Reading reading,
    @Nullable Description description,
    @Nullable SyncPage page,
    @Nullable NameLookup lookup) {
  public static final Codec<Answer> CODEC =
      AvroCodecs.singleObject(AnswerMessage.class).mapped(Answer::toAvro, Answer::fromAvro);

  public static Answer of(
      MeasureRequest request, Reading reading, @Nullable Description description) {
    return of(request, reading, description, Map.of());
  }

  /** With the tables that a lookup has found. */
  public static Answer of(
      MeasureRequest request,
      Reading reading,
      @Nullable Description description,
      Map<String, String> tables) {
    NameLookup lookup =
        request.work() == MeasureRequest.Work.LOOK_UP
            ? new NameLookup(
                request.container().datastore(), request.names(), tables, reading.error() != null)
            : null;
    return new Answer(request.id(), request.container(), reading, description, null, lookup);
  }

  private AnswerMessage toAvro() {
    return new AnswerMessage(
        requestId,
        container.datastore(),
        container.name(),
        InspectionMapping.toAvro(reading),
        ifPresent(description, InspectionMapping::toAvro),
        ifPresent(page, InspectionMapping::toAvro),
        ifPresent(lookup, NameLookupMapping::toAvro));
  }

  private static Answer fromAvro(AnswerMessage message) {
    return new Answer(
        message.getRequestId(),
        new ContainerName(message.getDatastore(), message.getContainer()),
        InspectionMapping.fromAvro(message.getReading()),
        ifPresent(message.getDescription(), InspectionMapping::fromAvro),
        ifPresent(message.getPage(), InspectionMapping::fromAvro),
        ifPresent(message.getLookup(), NameLookupMapping::fromAvro));
  }
}
