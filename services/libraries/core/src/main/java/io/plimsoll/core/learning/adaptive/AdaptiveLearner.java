package io.plimsoll.core.learning.adaptive;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.daily.DailyModel;
import io.plimsoll.core.learning.daily.DayLimits;
import io.plimsoll.core.learning.daily.FinishedDays;
import io.plimsoll.core.learning.intraday.ExpectedStep;
import io.plimsoll.core.learning.intraday.IntradayModel;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Learns the band in which a series' next readings should lie. It is immutable, reads no clock, and
 * stays within a few kilobytes.
 */
public final class AdaptiveLearner {
  /** Raise it with any change to what is learned, so that stored learners start again. */
  public static final int VERSION = 3;

  /** A horizon spells out five weeks, which always hold a month's end. */
  private static final int DAYS_AHEAD = 35;

  private final Sensitivity sensitivity;
  private final FinishedDays past;
  private final @Nullable Today today;

  /** Only saves work, so it is no part of the state that is stored. */
  private final transient @Nullable FinishedDays closedAhead;

  /** The day that may yet have more readings, and so is not learned. */
  private record Today(Observation latest, IntradayModel intraday) {
    Observation close() {
      return intraday.isRebased(latest.day()) ? latest.withLabel(ReadingLabel.REBASELINE) : latest;
    }
  }

  private AdaptiveLearner(Sensitivity sensitivity, FinishedDays past, @Nullable Today today) {
    this(sensitivity, past, today, null);
  }

  private AdaptiveLearner(
      Sensitivity sensitivity,
      FinishedDays past,
      @Nullable Today today,
      @Nullable FinishedDays closedAhead) {
    this.closedAhead = closedAhead;
    this.sensitivity = sensitivity;
    this.past = past;
    this.today = today;
  }

  public static AdaptiveLearner start(Sensitivity sensitivity, MetricKind kind) {
    return new AdaptiveLearner(sensitivity, FinishedDays.none(kind), null);
  }

  /** The state after one more reading. A reading of a day before the newest is ignored. */
  public AdaptiveLearner learn(Observation reading) {
    if (today == null) {
      return new AdaptiveLearner(
          sensitivity, past, new Today(reading, IntradayModel.start(reading)));
    }
    Observation latest = today.latest();
    if (reading.day().isBefore(latest.day())) {
      return this;
    }
    ExpectedStep step =
        today.intraday().seasonality().isKnown()
            ? horizon(reading.day(), 1).step(reading.day(), reading.time())
            : null;
    boolean sameDay = reading.day().equals(latest.day());
    IntradayModel intraday =
        (sameDay ? today.intraday() : today.intraday().nextDay(latest, past.model(), reading))
            .plus(latest, reading);
    return new AdaptiveLearner(
        sensitivity,
        sameDay ? past : closed(today),
        new Today(
            sameDay ? reading.withLabel(latest.label().merge(reading.label())) : reading,
            step == null ? intraday : intraday.learnError(step, reading)));
  }

  /** The same learner, having done once the work that its forecast and its next day share. */
  public AdaptiveLearner prepared() {
    return today == null ? this : new AdaptiveLearner(sensitivity, past, today, closed(today));
  }

  /** Gives what the {@link #horizon()} gives, without spelling out the days after the one asked. */
  public Forecast forecast(LocalDate day, LocalTime time) {
    return horizon(day, sensitivity.width()).forecast(day, time);
  }

  /** The limits for the newest day that was read and for all later ones. */
  public ForecastHorizon horizon() {
    return horizon(LocalDate.MAX, sensitivity.width());
  }

  /** The same limits, spelled out only up to a day. It must not be asked about a later one. */
  public ForecastHorizon horizonThrough(LocalDate last) {
    return horizon(last, sensitivity.width());
  }

  /** Sensitivity changes nothing that is learned, so one state serves them all. */
  public AdaptiveLearner at(Sensitivity other) {
    return new AdaptiveLearner(other, past, today, closedAhead);
  }

  /** The newest reading that it has learned. */
  public Optional<Observation> latest() {
    return Optional.ofNullable(today).map(Today::latest);
  }

  private FinishedDays closed(Today newest) {
    return closedAhead != null ? closedAhead : past.plus(newest.close());
  }

  private ForecastHorizon horizon(LocalDate until, double width) {
    if (today == null) {
      return new ForecastHorizon(
          past.kind(),
          LocalDate.EPOCH,
          LocalDate.EPOCH.plusDays(Forecast.HISTORY_DAYS),
          List.of(),
          null);
    }
    LocalDate day = today.latest().day();
    FinishedDays closed = closed(today);
    LocalDate firstJudged = past.readingsNeeded() == 0 ? past.firstJudged() : closed.firstJudged();
    if (closed.readingsNeeded() > 0) {
      return new ForecastHorizon(past.kind(), day, firstJudged, List.of(), null);
    }
    DailyModel before = requireNonNull(past.model());
    int gap = (int) Math.min(DAYS_AHEAD, Weekdays.daysBetween(past.lastDay(), day));
    List<DayLimits> days = new ArrayList<>();
    days.add(
        DayLimits.at(
            before.limits(past.lastDay().plusDays(1), gap, width),
            Weekdays.daysBetween(past.lastDay(), day) - 1));
    int ahead = (int) Math.max(0, Math.min(DAYS_AHEAD, Weekdays.daysBetween(day, until)));
    days.addAll(requireNonNull(closed.model()).limits(day.plusDays(1), ahead, width));
    return new ForecastHorizon(
        past.kind(), day, firstJudged, days, today.intraday().forecast(today.latest(), width));
  }
}
