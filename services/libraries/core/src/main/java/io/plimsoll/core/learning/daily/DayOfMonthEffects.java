package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;
import java.time.LocalDate;

/** The days that stood out, by how far on the series' scale, and which of them recur monthly. */
record DayOfMonthEffects(MonthlyEvents days) {
  static final DayOfMonthEffects NONE = new DayOfMonthEffects(MonthlyEvents.NONE);

  /** Two months agree when their effects differ by less than this part of their sum. */
  private static final double MAX_RELATIVE_DIFFERENCE = 1.0 / 3;

  /** What a day is expected to add to the forecast, and what it may add instead. */
  record Effect(double expected, NumberInterval possible) {
    static final Effect NONE = new Effect(0, NumberInterval.of(0));

    /** Whether a deviation from the forecast is more like this effect than like none. */
    boolean explains(double deviation) {
      return deviation > 0
          ? possible.max() > 0 && deviation > possible.max() / 2
          : possible.min() < 0 && deviation < possible.min() / 2;
    }
  }

  /**
   * At a month's edge, where effects are common, one month is enough to allow for one and two to
   * expect it. Any other day takes a month more for each.
   */
  Effect on(LocalDate day) {
    MonthlyEvents.Match match = days.on(day, DayOfMonthEffects::agree);
    if (match == null) {
      return Effect.NONE;
    }
    MonthlyEvents.Recurrence past = match.recurrence();
    int needed = (past.place() & MonthPlaces.EDGES) != 0 ? 1 : 2;
    if (past.timesIn(needed + 1) < needed) {
      return Effect.NONE;
    }
    boolean expected =
        match.due() && past.first().equals(past.last()) && past.timesIn(needed + 2) > needed;
    double effect = expected ? past.sizes().median() : 0;
    return new Effect(effect, past.sizes().span(effect));
  }

  DayOfMonthEffects plus(LocalDate day, double effect) {
    return new DayOfMonthEffects(days.plus(day, effect));
  }

  private static boolean agree(MonthlyEvents.Event one, MonthlyEvents.Event other) {
    return Math.abs(one.size() - other.size())
        < MAX_RELATIVE_DIFFERENCE * Math.abs(one.size() + other.size());
  }
}
