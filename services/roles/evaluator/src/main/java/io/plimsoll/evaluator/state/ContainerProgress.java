package io.plimsoll.evaluator.state;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.evaluator.avro.ContainerProgressState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.MeasurementMapping;
import java.time.ZoneId;

/**
 * The business calendar by which a container's models have learned, and its last request to
 * inference.
 */
public record ContainerProgress(
    BusinessCalendar businessCalendar, long lastRequestId, boolean awaitsReply) {
  public static final Codec<ContainerProgress> CODEC =
      AvroCodecs.singleObject(ContainerProgressState.class)
          .mapped(
              it ->
                  new ContainerProgressState(
                      it.businessCalendar().zone().getId(),
                      each(it.businessCalendar().quiet(), MeasurementMapping::toAvro),
                      it.lastRequestId(),
                      it.awaitsReply()),
              it ->
                  new ContainerProgress(
                      new BusinessCalendar(
                          ZoneId.of(it.getTimeZone()),
                          each(it.getQuiet(), MeasurementMapping::fromAvro)),
                      it.getLastRequestId(),
                      it.getAwaitsReply()));

  public ContainerProgress with(BusinessCalendar other) {
    return new ContainerProgress(other, lastRequestId, awaitsReply);
  }

  public ContainerProgress asking() {
    return new ContainerProgress(businessCalendar, lastRequestId + 1, true);
  }

  public ContainerProgress idle() {
    return new ContainerProgress(businessCalendar, lastRequestId, false);
  }
}
