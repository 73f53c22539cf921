package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.DayOfWeek;
import java.time.LocalDate;

/**
 * How far each day of the month stood out in the last two months, on the series' scale; zero where
 * it did not. A month's last day has a place of its own, whatever its number.
 */
record DayOfMonthEffects(DoubleVector latest, DoubleVector before) {
  private static final int LAST = 0;
  private static final int FIRST = 1;
  private static final int SLOTS = 31;

  /** Two months agree when their effects differ by less than this part of their sum. */
  private static final double MAX_RELATIVE_DIFFERENCE = 1.0 / 3;

  static final DayOfMonthEffects NONE =
      new DayOfMonthEffects(DoubleVector.zeros(SLOTS), DoubleVector.zeros(SLOTS));

  /** What a day is expected to add to the forecast, and what it may add instead. */
  record Effect(double expected, double possible) {
    static final Effect NONE = new Effect(0, 0);
  }

  /**
   * At a month's edge, where effects are common, one month is enough to allow for one and two to
   * expect it. Any other day takes two months to allow for one.
   */
  Effect on(LocalDate day) {
    int slot = slot(day);
    double last = latest.get(slot);
    double earlier = before.get(slot);
    if (Math.abs(last - earlier) < MAX_RELATIVE_DIFFERENCE * Math.abs(last + earlier)) {
      double effect = (last + earlier) / 2;
      return mayMove(day) || slot > FIRST ? new Effect(0, effect) : new Effect(effect, last);
    }
    return slot <= FIRST ? new Effect(0, last != 0 ? last : earlier) : Effect.NONE;
  }

  DayOfMonthEffects plus(LocalDate day, double effect) {
    int slot = slot(day);
    if (effect == 0 && (mayMove(day) || (latest.get(slot) == 0 && before.get(slot) == 0))) {
      return this;
    }
    return new DayOfMonthEffects(latest.with(slot, effect), before.with(slot, latest.get(slot)));
  }

  static boolean isMonthEnd(LocalDate day) {
    return slot(day) == LAST;
  }

  /** When a month's edge is at a weekend, its work may be done on the nearest working day. */
  private static int slot(LocalDate day) {
    int left = day.lengthOfMonth() - day.getDayOfMonth();
    if (left == 0 || (left <= 2 && day.getDayOfWeek() == DayOfWeek.FRIDAY)) {
      return LAST;
    }
    return day.getDayOfMonth() <= 3 && day.getDayOfWeek() == DayOfWeek.MONDAY
        ? FIRST
        : day.getDayOfMonth();
  }

  private static boolean mayMove(LocalDate day) {
    boolean onTheEdge = day.getDayOfMonth() == 1 || day.getDayOfMonth() == day.lengthOfMonth();
    return slot(day) <= FIRST && (!onTheEdge || Weekdays.isWeekend(day));
  }
}
