package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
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
public record MeasureResponse(
    String requestId,
    ContainerName container,
    Reading reading,
    @Nullable ContainerDescription description,
    @Nullable SyncPage page,
    @Nullable NameLookup lookup) {
  public static final Codec<MeasureResponse> CODEC =
      AvroCodecs.singleObject(AnswerMessage.class)
          .mapped(MeasureResponse::toAvro, MeasureResponse::fromAvro);

  public static MeasureResponse of(
      MeasureRequest request, Reading reading, @Nullable ContainerDescription description) {
    return of(request, reading, description, Map.of());
  }

  /** With the tables that a lookup has found. */
  public static MeasureResponse of(
      MeasureRequest request,
      Reading reading,
      @Nullable ContainerDescription description,
      Map<String, String> tables) {
    NameLookup lookup =
        request.work() == MeasureRequest.Work.LOOK_UP
            ? new NameLookup(
                request.container().datastore(), request.names(), tables, reading.error() != null)
            : null;
    return new MeasureResponse(
        request.id(), request.container(), reading, description, null, lookup);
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

  private static MeasureResponse fromAvro(AnswerMessage message) {
    return new MeasureResponse(
        message.getRequestId(),
        new ContainerName(message.getDatastore(), message.getContainer()),
        InspectionMapping.fromAvro(message.getReading()),
        ifPresent(message.getDescription(), InspectionMapping::fromAvro),
        ifPresent(message.getPage(), InspectionMapping::fromAvro),
        ifPresent(message.getLookup(), NameLookupMapping::fromAvro));
  }
}
