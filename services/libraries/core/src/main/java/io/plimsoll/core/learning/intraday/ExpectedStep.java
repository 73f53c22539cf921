package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.daily.DayLimits;
import io.plimsoll.core.learning.daily.Repairs;
import io.plimsoll.core.learning.daily.SeriesTraits;
import io.plimsoll.core.learning.daily.UpcomingDays;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;

/**
 * What is expected of one reading of a table that is loaded many times a day.
 *
 * @param start what the amount is added to: the last reading if the series grows, else 0
 * @param amounts the expected amount by the clock, and by the number of loads that were due
 * @param unit the size against which an error is measured
 */
public record ExpectedStep(
    IntradayForecast intraday,
    double start,
    NumberInterval amounts,
    double unit,
    NumberInterval allowed) {
  /** An amount below this part of the usual one is as good as nothing. */
  private static final double NEGLIGIBLE_SHARE = 0.1;

  /** Among fewer rows than this, a load of none is no surprise. */
  private static final double FEW_ROWS = 10;

  public static ExpectedStep of(
      UpcomingDays upcoming, IntradayForecast intraday, LocalDate day, LocalTime time) {
    int second = new BusinessDayClock(intraday.dayStart()).second(time);
    return intraday.grows()
        ? growth(upcoming, intraday, day, second)
        : level(upcoming, intraday, day, second);
  }

  /** Jitter may change a load's size or only its time, so both are allowed for. */
  private static ExpectedStep growth(
      UpcomingDays upcoming, IntradayForecast intraday, LocalDate day, int second) {
    double last = new BusinessDayClock(intraday.dayStart()).second(intraday.lastTime());
    double elapsed =
        Weekdays.daysBetween(upcoming.today(), day) * (double) BusinessDayClock.DAY + second - last;
    double loadsDue = Math.rint(elapsed / intraday.cadence());
    double byClock = growthUntil(upcoming, intraday, day, second);
    double byLoads =
        growthUntil(upcoming, intraday, day, second - elapsed + loadsDue * intraday.cadence());
    DayLimits limits = upcoming.on(day);
    double usualLoad = limits.amount() * intraday.cadence() / BusinessDayClock.DAY;
    double unit =
        NEGLIGIBLE_SHARE * usualLoad
            + (upcoming.kind() == MetricKind.COUNT ? FEW_ROWS : Double.MIN_NORMAL);
    NumberInterval amounts = new NumberInterval(byClock, byClock).including(byLoads);
    NumberInterval likely =
        amounts
            .including(amounts.min() * intraday.rebasedBy())
            .including(amounts.max() * intraday.rebasedBy());
    if (loadsDue < 1) {
      likely =
          likely.including(
              growthUntil(upcoming, intraday, day, second + (double) intraday.cadence()));
    }
    if (day.equals(upcoming.today())) {
      // Jitter smears a large load over its neighbours in the curve, so any of them may be it.
      for (double shift : new double[] {-intraday.cadence() / 2.0, intraday.cadence() / 2.0}) {
        likely =
            likely.including(
                limits.amount()
                    * (intraday.progress(day, second + shift)
                        - intraday.progress(day, last + shift)));
      }
    }
    int hour = second / BusinessDayClock.HOUR;
    double factor = StrictMath.exp(intraday.margins().get(hour));
    boolean mayBeEmpty = likely.min() < unit || ((intraday.idleHours() >> hour) & 1) == 1;
    double min = mayBeEmpty ? 0 : Math.max(likely.min() / factor - unit, unit / FEW_ROWS);
    double max = (likely.max() + unit) * factor - unit;
    if (limits.basis().expectsNothing()) {
      max += limits.max() - limits.expected();
    }
    return new ExpectedStep(
        intraday, intraday.lastValue(), amounts, unit, new NumberInterval(min, max));
  }

  private static double growthUntil(
      UpcomingDays upcoming, IntradayForecast intraday, LocalDate day, double second) {
    LocalDate today = upcoming.today();
    DayLimits first = upcoming.on(today);
    double done =
        intraday.progress(
            today, new BusinessDayClock(intraday.dayStart()).second(intraday.lastTime()));
    if (day.equals(today)) {
      return Math.max(0, first.amount() * (intraday.progress(day, second) - done));
    }
    double amount = upcoming.on(day).amount();
    DayLimits next = upcoming.on(today.plusDays(1));
    double daysBetween = upcoming.on(day).expected() - amount - (next.expected() - next.amount());
    return Math.max(
        0, first.amount() * (1 - done) + daysBetween + amount * intraday.progress(day, second));
  }

  /** The band is never narrower, in proportion, than that of the day's last reading. */
  private static ExpectedStep level(
      UpcomingDays upcoming, IntradayForecast intraday, LocalDate day, int second) {
    DayLimits limits = upcoming.on(day);
    double expected = limits.expected() + limits.size() * intraday.progress(day, second);
    double unit = Math.max(Math.abs(expected), NEGLIGIBLE_SHARE * limits.size());
    double margin = unit * intraday.margins().get(second / BusinessDayClock.HOUR);
    double proportion =
        limits.expected() == 0 ? 1 : Math.min(1, unit / Math.abs(limits.expected()));
    NumberInterval amounts = new NumberInterval(expected, expected);
    NumberInterval likely = amounts.including(expected * intraday.rebasedBy());
    return new ExpectedStep(
        intraday,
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

  /** The values that pass as an ordinary load. */
  public NumberInterval band() {
    double rounding = SeriesTraits.ROUNDING * Math.abs(start);
    return new NumberInterval(
        start + allowed.min() - (allowed.min() > 0 ? 0 : rounding),
        start + allowed.max() + rounding);
  }

  /** The values that pass because they put recent faults right. */
  public List<NumberInterval> repairs() {
    double shortfall = intraday.missing() + intraday.excess();
    return shortfall == 0 ? List.of() : repairRule().totals(start, shortfall);
  }

  Repairs repairRule() {
    return new Repairs(amount(), allowed, intraday.grows());
  }

  /** How far an amount is from the nearer of those expected, in the units of the margins. */
  double error(double amount) {
    return Math.min(distance(amount, amounts.min()), distance(amount, amounts.max()));
  }

  private double distance(double amount, double expected) {
    return Math.abs(
        intraday.grows()
            ? StrictMath.log(Math.max(0, amount) + unit) - StrictMath.log(expected + unit)
            : (amount - expected) / unit);
  }
}
