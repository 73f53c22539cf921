package io.plimsoll.wire.messages;

import static io.plimsoll.wire.mappings.Scalars.each;
import static io.plimsoll.wire.mappings.Scalars.ifPresent;

import io.plimsoll.core.adaptive.Basis;
import io.plimsoll.core.adaptive.Behaviour;
import io.plimsoll.core.adaptive.DayLimits;
import io.plimsoll.core.adaptive.MetricKind;
import io.plimsoll.core.adaptive.Outlook;
import io.plimsoll.core.adaptive.Pace;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.avro.DayLimitsMessage;
import io.plimsoll.wire.avro.OutlookMessage;
import io.plimsoll.wire.avro.PaceMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import java.time.LocalTime;

/**
 * A check's limits for the coming days.
 *
 * @param study the {@link StudyRequest#fingerprint} of the readings that they follow from
 */
public record LearnedOutlook(
    ContainerName container, long checkId, String study, Instant learnedAt, Outlook outlook) {
  public static final Codec<LearnedOutlook> CODEC =
      AvroCodecs.singleObject(OutlookMessage.class)
          .mapped(LearnedOutlook::toAvro, LearnedOutlook::fromAvro);

  public static LearnedOutlook answering(StudyRequest request, Instant now) {
    return new LearnedOutlook(
        request.container(),
        request.checkId(),
        request.fingerprint(),
        now,
        request.study().learn().outlook());
  }

  private OutlookMessage toAvro() {
    return new OutlookMessage(
        container.datastore(),
        container.name(),
        checkId,
        study,
        learnedAt,
        outlook.kind().name(),
        outlook.today(),
        outlook.firstJudged(),
        each(outlook.days(), LearnedOutlook::toAvro),
        ifPresent(outlook.pace(), LearnedOutlook::toAvro));
  }

  private static DayLimitsMessage toAvro(DayLimits it) {
    return new DayLimitsMessage(
        it.behaviour().name(),
        it.expected(),
        it.min(),
        it.max(),
        it.amount(),
        it.basis().name(),
        it.daysCovered(),
        it.repairable());
  }

  private static PaceMessage toAvro(Pace it) {
    return new PaceMessage(
        it.grows(),
        it.dayStart(),
        it.cadence(),
        it.workingDayCurve(),
        it.weekendCurve(),
        it.margins(),
        it.idleHours(),
        it.lastTime().toSecondOfDay(),
        it.lastValue(),
        it.rebasedBy(),
        it.missing(),
        it.excess());
  }

  private static LearnedOutlook fromAvro(OutlookMessage it) {
    return new LearnedOutlook(
        new ContainerName(it.getDatastore(), it.getContainer()),
        it.getCheckId(),
        it.getStudy(),
        it.getLearnedAt(),
        new Outlook(
            MetricKind.valueOf(it.getKind()),
            it.getToday(),
            it.getFirstJudged(),
            each(it.getDays(), LearnedOutlook::fromAvro),
            ifPresent(it.getPace(), LearnedOutlook::fromAvro)));
  }

  private static DayLimits fromAvro(DayLimitsMessage it) {
    return new DayLimits(
        Behaviour.valueOf(it.getBehaviour()),
        it.getExpected(),
        it.getMin(),
        it.getMax(),
        it.getAmount(),
        Basis.valueOf(it.getBasis()),
        it.getDaysCovered(),
        it.getRepairable());
  }

  private static Pace fromAvro(PaceMessage it) {
    return new Pace(
        it.getGrows(),
        it.getDayStart(),
        it.getCadence(),
        it.getWorkingDayCurve(),
        it.getWeekendCurve(),
        it.getMargins(),
        it.getIdleHours(),
        LocalTime.ofSecondOfDay(it.getLastSecondOfDay()),
        it.getLastValue(),
        it.getRebasedBy(),
        it.getMissing(),
        it.getExcess());
  }
}
