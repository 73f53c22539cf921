package io.plimsoll.core.learning.adaptive;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.daily.DayLimits;
import io.plimsoll.core.learning.daily.GrowthPattern;
import io.plimsoll.core.learning.daily.UpcomingDays;
import io.plimsoll.core.learning.intraday.ExpectedStep;
import io.plimsoll.core.learning.intraday.IntradayForecast;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything needed to judge coming readings, as plain data that can be published ahead of them.
 *
 * @param today the newest day that was read
 * @param firstJudged the first day that has enough history behind it
 * @param days the limits of today and of the days after it; empty while there are too few readings
 * @param intraday how the value moves within a day; null unless it is loaded many times a day
 */
public record ForecastHorizon(
    MetricKind kind,
    LocalDate today,
    LocalDate firstJudged,
    List<DayLimits> days,
    @Nullable IntradayForecast intraday) {
  public ForecastHorizon {
    days = List.copyOf(days);
  }

  /**
   * The band for a reading of today or any later day. An earlier day is too early: what was known
   * before it is no longer kept.
   */
  public Forecast forecast(LocalDate day, LocalTime time) {
    if (days.isEmpty() || day.isBefore(firstJudged) || day.isBefore(today)) {
      long needed = Weekdays.daysBetween(day, firstJudged);
      if (days.isEmpty() && needed < 1) {
        needed = Weekdays.daysBetween(today, firstJudged);
      }
      return new Forecast.TooEarly((int) Math.max(1, Math.min(Forecast.HISTORY_DAYS, needed)));
    }
    ExpectedStep step = step(day, time);
    if (step != null) {
      return band(
          step.start() + step.amount(),
          step.band(),
          step.repairs(),
          ForecastExplanations.ofStep(kind, step));
    }
    DayLimits limits = on(day);
    return band(
        limits.expected(),
        new NumberInterval(limits.min(), limits.max()),
        limits.repairs(),
        ForecastExplanations.ofDay(kind, day, limits));
  }

  DayLimits on(LocalDate day) {
    return upcoming().on(day);
  }

  private UpcomingDays upcoming() {
    return new UpcomingDays(kind, today, days);
  }

  /** What is expected by the time of day, if the table is judged so. */
  @Nullable ExpectedStep step(LocalDate day, LocalTime time) {
    boolean usesIntraday =
        intraday != null && !days.isEmpty() && agrees(intraday, today) && agrees(intraday, day);
    return usesIntraday ? ExpectedStep.of(upcoming(), requireNonNull(intraday), day, time) : null;
  }

  private boolean agrees(IntradayForecast known, LocalDate day) {
    return known.grows() == (on(day).growthPattern() == GrowthPattern.GROWS);
  }

  private Forecast.Band band(
      double expected, NumberInterval limits, List<NumberInterval> repairs, String reason) {
    double min = kind.nearest(Double.isNaN(limits.min()) ? -Double.MAX_VALUE : limits.min());
    double max = kind.nearest(Double.isNaN(limits.max()) ? Double.MAX_VALUE : limits.max());
    double middle = Double.isNaN(expected) ? 0 : kind.nearest(expected);
    return new Forecast.Band(Math.max(min, Math.min(max, middle)), min, max, repairs, reason);
  }
}
