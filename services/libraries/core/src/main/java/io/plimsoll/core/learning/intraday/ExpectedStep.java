package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.daily.DayLimits;
import io.plimsoll.core.learning.daily.ForecastBasis;
import io.plimsoll.core.learning.daily.SeriesTraits;
import io.plimsoll.core.learning.daily.UpcomingDays;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.time.LocalTime;

/**
 * What is expected of one reading of a table that is loaded many times a day.
 *
 * @param start what the amount is added to: the last reading if the series grows, else 0
 * @param amounts the expected amount by the clock, and by the number of loads that were due
 * @param unit the size against which an error is measured
 */
public record ExpectedStep(
    IntradayForecast pace,
    double start,
    NumberInterval amounts,
    double unit,
    NumberInterval allowed) {
  /** An amount below this part of the usual one is as good as nothing. */
  private static final double SLIGHT = 0.1;

  /** Among fewer rows than this, a load of none is no surprise. */
  private static final double FEW_ROWS = 10;

  public static ExpectedStep of(
      UpcomingDays upcoming, IntradayForecast pace, LocalDate day, LocalTime time) {
    int second = new BusinessDayClock(pace.dayStart()).second(time);
    return pace.grows() ? growth(upcoming, pace, day, second) : level(upcoming, pace, day, second);
  }

  /** Jitter may change a load's size or only its time, so both are allowed for. */
  private static ExpectedStep growth(
      UpcomingDays upcoming, IntradayForecast pace, LocalDate day, int second) {
    double last = new BusinessDayClock(pace.dayStart()).second(pace.lastTime());
    double elapsed =
        Weekdays.daysBetween(upcoming.today(), day) * (double) BusinessDayClock.DAY + second - last;
    double loadsDue = Math.rint(elapsed / pace.cadence());
    double byClock = growthUntil(upcoming, pace, day, second);
    double byLoads = growthUntil(upcoming, pace, day, second - elapsed + loadsDue * pace.cadence());
    DayLimits limits = upcoming.on(day);
    double usualLoad = limits.amount() * pace.cadence() / BusinessDayClock.DAY;
    double unit =
        SLIGHT * usualLoad + (upcoming.kind() == MetricKind.COUNT ? FEW_ROWS : Double.MIN_NORMAL);
    NumberInterval amounts = new NumberInterval(byClock, byClock).including(byLoads);
    NumberInterval likely =
        amounts
            .including(amounts.min() * pace.rebasedBy())
            .including(amounts.max() * pace.rebasedBy());
    if (loadsDue < 1) {
      likely = likely.including(growthUntil(upcoming, pace, day, second + (double) pace.cadence()));
    }
    if (day.equals(upcoming.today())) {
      // Jitter smears a large load over its neighbours in the curve, so any of them may be it.
      for (double shift : new double[] {-pace.cadence() / 2.0, pace.cadence() / 2.0}) {
        likely =
            likely.including(
                limits.amount()
                    * (pace.progress(day, second + shift) - pace.progress(day, last + shift)));
      }
    }
    int hour = second / BusinessDayClock.HOUR;
    double factor = StrictMath.exp(pace.margins().get(hour));
    boolean mayBeEmpty = likely.min() < unit || ((pace.idleHours() >> hour) & 1) == 1;
    double min = mayBeEmpty ? 0 : Math.max(likely.min() / factor - unit, unit / FEW_ROWS);
    double max = (likely.max() + unit) * factor - unit;
    if (limits.basis() == ForecastBasis.CLOSED_DAY) {
      max += limits.max() - limits.expected();
    }
    return new ExpectedStep(pace, pace.lastValue(), amounts, unit, new NumberInterval(min, max));
  }

  private static double growthUntil(
      UpcomingDays upcoming, IntradayForecast pace, LocalDate day, double second) {
    LocalDate today = upcoming.today();
    DayLimits first = upcoming.on(today);
    double done =
        pace.progress(today, new BusinessDayClock(pace.dayStart()).second(pace.lastTime()));
    if (day.equals(today)) {
      return Math.max(0, first.amount() * (pace.progress(day, second) - done));
    }
    double amount = upcoming.on(day).amount();
    DayLimits next = upcoming.on(today.plusDays(1));
    double daysBetween = upcoming.on(day).expected() - amount - (next.expected() - next.amount());
    return Math.max(
        0, first.amount() * (1 - done) + daysBetween + amount * pace.progress(day, second));
  }

  /** The band is never narrower, in proportion, than that of the day's last reading. */
  private static ExpectedStep level(
      UpcomingDays upcoming, IntradayForecast pace, LocalDate day, int second) {
    DayLimits limits = upcoming.on(day);
    double expected = limits.expected() + limits.size() * pace.progress(day, second);
    double unit = Math.max(Math.abs(expected), SLIGHT * limits.size());
    double margin = unit * pace.margins().get(second / BusinessDayClock.HOUR);
    double proportion =
        limits.expected() == 0 ? 1 : Math.min(1, unit / Math.abs(limits.expected()));
    NumberInterval amounts = new NumberInterval(expected, expected);
    NumberInterval likely = amounts.including(expected * pace.rebasedBy());
    return new ExpectedStep(
        pace,
        0,
        amounts,
        unit,
        new NumberInterval(
            likely.min() - Math.max(margin, proportion * (limits.expected() - limits.min())),
            likely.max() + Math.max(margin, proportion * (limits.max() - limits.expected()))));
  }

  public double amount() {
    return amounts.min() / 2 + amounts.max() / 2;
  }

  /** The values that pass, with room to put recent faults right. */
  public NumberInterval band() {
    double min = allowed.min() + pace.excess();
    double rounding = SeriesTraits.ROUNDING * Math.abs(start);
    return new NumberInterval(
        start + min - (min > 0 ? 0 : rounding), start + allowed.max() + pace.missing() + rounding);
  }

  /** How far an amount is from the nearer of those expected, in the units of the margins. */
  double error(double amount) {
    return Math.min(distance(amount, amounts.min()), distance(amount, amounts.max()));
  }

  private double distance(double amount, double expected) {
    return Math.abs(
        pace.grows()
            ? StrictMath.log(Math.max(0, amount) + unit) - StrictMath.log(expected + unit)
            : (amount - expected) / unit);
  }
}
