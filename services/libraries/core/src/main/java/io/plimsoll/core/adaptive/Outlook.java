package io.plimsoll.core.adaptive;

import static java.util.Objects.requireNonNull;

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
 * @param pace how the value moves within a day; null unless it is loaded many times a day
 */
public record Outlook(
    MetricKind kind,
    LocalDate today,
    LocalDate firstJudged,
    List<DayLimits> days,
    @Nullable Pace pace) {
  public Outlook {
    days = List.copyOf(days);
  }

  /**
   * The band for a reading of today or any later day. An earlier day is too early: what was known
   * before it is no longer kept.
   */
  public Forecast forecast(LocalDate day, LocalTime time) {
    if (days.isEmpty() || day.isBefore(firstJudged) || day.isBefore(today)) {
      long needed = Week.daysBetween(day, firstJudged);
      if (days.isEmpty() && needed < 1) {
        needed = Week.daysBetween(today, firstJudged);
      }
      return new Forecast.TooEarly(
          (int) Math.max(1, Math.min(AdaptiveLearner.HISTORY_DAYS, needed)));
    }
    Step step = step(day, time);
    if (step != null) {
      return band(step.start() + step.amount(), step.band(), Reasons.ofStep(kind, step));
    }
    DayLimits limits = on(day);
    return band(
        limits.expected(), new Span(limits.min(), limits.max()), Reasons.ofDay(kind, day, limits));
  }

  DayLimits on(LocalDate day) {
    return DayLimits.at(days, Week.daysBetween(today, day));
  }

  /** What is expected by the time of day, if the table is judged so. */
  @Nullable Step step(LocalDate day, LocalTime time) {
    boolean paced = pace != null && !days.isEmpty() && agrees(pace, today) && agrees(pace, day);
    return paced ? Step.of(this, requireNonNull(pace), day, time) : null;
  }

  private boolean agrees(Pace known, LocalDate day) {
    return known.grows() == (on(day).behaviour() == Behaviour.GROWS);
  }

  private Forecast.Band band(double expected, Span limits, String reason) {
    double min = kind.nearest(Double.isNaN(limits.min()) ? -Double.MAX_VALUE : limits.min());
    double max = kind.nearest(Double.isNaN(limits.max()) ? Double.MAX_VALUE : limits.max());
    double middle = Double.isNaN(expected) ? 0 : kind.nearest(expected);
    return new Forecast.Band(Math.max(min, Math.min(max, middle)), min, max, reason);
  }
}
