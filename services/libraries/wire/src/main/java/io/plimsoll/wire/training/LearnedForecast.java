package io.plimsoll.wire.training;

import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.adaptive.ForecastHorizon;
import io.plimsoll.core.learning.daily.DayLimits;
import io.plimsoll.core.learning.daily.ForecastBasis;
import io.plimsoll.core.learning.daily.GrowthPattern;
import io.plimsoll.core.learning.intraday.IntradayForecast;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.training.SeriesForecast;
import io.plimsoll.wire.avro.DayLimitsMessage;
import io.plimsoll.wire.avro.GroupBandMessage;
import io.plimsoll.wire.avro.GroupForecastMessage;
import io.plimsoll.wire.avro.IntervalMessage;
import io.plimsoll.wire.avro.IntradayForecastMessage;
import io.plimsoll.wire.avro.SeriesForecastMessage;
import io.plimsoll.wire.avro.WholeForecastMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.MeasurementMapping;
import java.time.LocalTime;
import java.util.List;

/**
 * A series' limits at one sensitivity.
 *
 * @param series its {@link Keys#series key}
 * @param checkpoint the model that they follow from
 */
public record LearnedForecast(
    String series, Sensitivity sensitivity, long checkpoint, SeriesForecast forecast) {
  public static final Codec<LearnedForecast> CODEC =
      AvroCodecs.singleObject(SeriesForecastMessage.class)
          .mapped(LearnedForecast::toAvro, LearnedForecast::fromAvro);

  static SeriesForecastMessage toAvro(LearnedForecast it) {
    return new SeriesForecastMessage(
        it.series,
        it.sensitivity.level(),
        it.checkpoint,
        MeasurementMapping.toAvro(it.forecast.dates()),
        it.forecast instanceof SeriesForecast.OfWhole whole ? toAvro(whole) : null,
        it.forecast instanceof SeriesForecast.OfGroups of
            ? each(
                of.groups().entrySet(),
                group ->
                    new GroupForecastMessage(
                        group.getKey(), each(group.getValue(), LearnedForecast::toAvro)))
            : List.of());
  }

  private static WholeForecastMessage toAvro(SeriesForecast.OfWhole it) {
    ForecastHorizon horizon = it.horizon();
    return new WholeForecastMessage(
        it.latest().time().toSecondOfDay(),
        it.latest().value(),
        it.latest().label().name(),
        horizon.kind().name(),
        horizon.today(),
        horizon.firstJudged(),
        each(horizon.days(), LearnedForecast::toAvro),
        ifPresent(horizon.intraday(), LearnedForecast::toAvro));
  }

  private static GroupBandMessage toAvro(Forecast it) {
    return it instanceof Forecast.Band band
        ? new GroupBandMessage(
            0,
            band.expected(),
            band.min(),
            band.max(),
            each(band.repairs(), LearnedForecast::toAvro))
        : new GroupBandMessage(((Forecast.TooEarly) it).daysNeeded(), 0.0, 0.0, 0.0, List.of());
  }

  private static DayLimitsMessage toAvro(DayLimits it) {
    return new DayLimitsMessage(
        it.growthPattern().name(),
        it.expected(),
        it.min(),
        it.max(),
        it.amount(),
        it.basis().name(),
        it.daysCovered(),
        each(it.repairs(), LearnedForecast::toAvro));
  }

  private static IntervalMessage toAvro(NumberInterval it) {
    return new IntervalMessage(it.min(), it.max());
  }

  private static IntradayForecastMessage toAvro(IntradayForecast it) {
    return new IntradayForecastMessage(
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

  static LearnedForecast fromAvro(SeriesForecastMessage it) {
    DateRange dates = MeasurementMapping.fromAvro(it.getDates());
    WholeForecastMessage whole = it.getWhole();
    return new LearnedForecast(
        it.getSeries(),
        new Sensitivity(it.getSensitivity()),
        it.getCheckpoint(),
        whole != null
            ? fromAvro(dates, whole)
            : new SeriesForecast.OfGroups(
                dates,
                it.getGroups().stream()
                    .collect(
                        toMap(
                            GroupForecastMessage::getGroup,
                            group -> each(group.getDays(), LearnedForecast::fromAvro)))));
  }

  private static SeriesForecast fromAvro(DateRange dates, WholeForecastMessage it) {
    return new SeriesForecast.OfWhole(
        dates,
        new Observation(
            it.getToday(),
            LocalTime.ofSecondOfDay(it.getLatestSecondOfDay()),
            it.getLatestValue(),
            ReadingLabel.valueOf(it.getLatestMark())),
        new ForecastHorizon(
            MetricKind.valueOf(it.getKind()),
            it.getToday(),
            it.getFirstJudged(),
            each(it.getDays(), LearnedForecast::fromAvro),
            ifPresent(it.getPace(), LearnedForecast::fromAvro)));
  }

  private static Forecast fromAvro(GroupBandMessage it) {
    return it.getDaysNeeded() == 0
        ? new Forecast.Band(
            it.getExpected(),
            it.getMin(),
            it.getMax(),
            each(it.getRepairs(), LearnedForecast::fromAvro),
            "")
        : new Forecast.TooEarly(it.getDaysNeeded());
  }

  private static DayLimits fromAvro(DayLimitsMessage it) {
    return new DayLimits(
        GrowthPattern.valueOf(it.getBehaviour()),
        it.getExpected(),
        it.getMin(),
        it.getMax(),
        it.getAmount(),
        ForecastBasis.valueOf(it.getBasis()),
        it.getDaysCovered(),
        each(it.getRepairs(), LearnedForecast::fromAvro));
  }

  private static NumberInterval fromAvro(IntervalMessage it) {
    return new NumberInterval(it.getMin(), it.getMax());
  }

  private static IntradayForecast fromAvro(IntradayForecastMessage it) {
    return new IntradayForecast(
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
