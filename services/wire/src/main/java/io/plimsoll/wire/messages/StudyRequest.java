package io.plimsoll.wire.messages;

import io.plimsoll.core.adaptive.Mark;
import io.plimsoll.core.adaptive.MetricKind;
import io.plimsoll.core.adaptive.Observation;
import io.plimsoll.core.adaptive.Sensitivity;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.forecasts.Study;
import io.plimsoll.wire.avro.ObservationMessage;
import io.plimsoll.wire.avro.StudyMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Asks inference for the limits that follow from a check's readings so far. */
public record StudyRequest(ContainerName container, long checkId, Study study) {
  public static final Codec<StudyRequest> CODEC =
      AvroCodecs.singleObject(StudyMessage.class)
          .mapped(StudyRequest::toAvro, StudyRequest::fromAvro);

  /** The same for equal requests, and for no others. */
  public String fingerprint() {
    return UUID.nameUUIDFromBytes(CODEC.encode(this)).toString();
  }

  private StudyMessage toAvro() {
    List<ObservationMessage> observations = new ArrayList<>();
    LocalDate previous = LocalDate.EPOCH;
    for (Observation it : study.observations()) {
      observations.add(
          new ObservationMessage(
              (int) ChronoUnit.DAYS.between(previous, it.day()),
              it.time().toSecondOfDay(),
              it.value(),
              it.mark() == Mark.NONE ? null : it.mark().name()));
      previous = it.day();
    }
    return new StudyMessage(
        container.datastore(),
        container.name(),
        checkId,
        study.kind().name(),
        study.sensitivity().level(),
        observations);
  }

  private static StudyRequest fromAvro(StudyMessage message) {
    List<Observation> observations = new ArrayList<>();
    LocalDate day = LocalDate.EPOCH;
    for (ObservationMessage it : message.getObservations()) {
      day = day.plusDays(it.getStep());
      observations.add(
          new Observation(
              day,
              LocalTime.ofSecondOfDay(it.getSecondOfDay()),
              it.getValue(),
              it.getMark() == null ? Mark.NONE : Mark.valueOf(it.getMark())));
    }
    return new StudyRequest(
        new ContainerName(message.getDatastore(), message.getContainer()),
        message.getCheckId(),
        new Study(
            MetricKind.valueOf(message.getKind()),
            new Sensitivity(message.getSensitivity()),
            observations));
  }
}
