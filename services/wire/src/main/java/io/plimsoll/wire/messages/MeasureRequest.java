package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.wire.avro.MeasureRequestMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.CheckMapping;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A reading for a worker to take. It names a datastore and never holds a credential.
 *
 * @param id the same each time that the request is sent again
 * @param deadline after which no SQL is run for it
 */
public record MeasureRequest(
    String id, ContainerName container, Set<Series> series, Instant deadline) {
  public static final Codec<MeasureRequest> CODEC =
      AvroCodecs.singleObject(MeasureRequestMessage.class)
          .mapped(MeasureRequest::toAvro, MeasureRequest::fromAvro);

  /** How the request ends once its deadline has passed. */
  public Reading expired(Instant now) {
    return Reading.failed(
        now,
        "The container was not read before the request's deadline: its datastore, or the measurer, is overloaded or down.");
  }

  public MeasureRequestMessage toAvro() {
    return new MeasureRequestMessage(
        id, container.datastore(), container.name(), each(series, CheckMapping::toAvro), deadline);
  }

  public static MeasureRequest fromAvro(MeasureRequestMessage message) {
    return new MeasureRequest(
        message.getId(),
        new ContainerName(message.getDatastore(), message.getContainer()),
        new LinkedHashSet<>(each(message.getSeries(), CheckMapping::fromAvro)),
        message.getDeadline());
  }
}
