package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.Weekdays;
import java.util.List;

/**
 * The band of a day's last reading, in the units of the reading.
 *
 * @param amount what that day alone should bring: its change, or its value if the series is
 *     replaced
 * @param daysCovered the days whose change the band adds up, which is more than one after a gap
 * @param repairs the values outside the band that pass because they put an earlier fault right
 */
public record DayLimits(
    GrowthPattern growthPattern,
    double expected,
    double min,
    double max,
    double amount,
    ForecastBasis basis,
    int daysCovered,
    List<NumberInterval> repairs) {
  public DayLimits {
    repairs = List.copyOf(repairs);
  }

  /** Looks a day up in consecutive limits. Beyond their end, their last week repeats. */
  public static DayLimits at(List<DayLimits> days, long index) {
    if (index < days.size()) {
      return days.get((int) index);
    }
    long weeks = (index - days.size()) / Weekdays.DAYS + 1;
    int place = (int) (index - weeks * Weekdays.DAYS);
    DayLimits last = days.get(place);
    if (!last.growthPattern.carriesOver()) {
      return last;
    }
    DayLimits before = days.get(place - Weekdays.DAYS);
    double change = last.expected - before.expected;
    return new DayLimits(
        last.growthPattern,
        last.expected + weeks * change,
        last.min + weeks * Math.min(change, last.min - before.min),
        last.max + weeks * Math.max(change, last.max - before.max),
        last.amount,
        last.basis,
        (int) Math.min(Integer.MAX_VALUE, last.daysCovered + weeks * Weekdays.DAYS),
        List.of());
  }

  /** A positive size of the value, to measure its course within the day against. */
  public double size() {
    return Math.max(Double.MIN_NORMAL, Math.max(Math.abs(expected), max / 2 - min / 2));
  }
}
