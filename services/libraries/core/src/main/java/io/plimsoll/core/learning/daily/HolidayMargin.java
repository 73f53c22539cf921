package io.plimsoll.core.learning.daily;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;

/** Leaves room for holidays without a calendar: they look like a series' quietest weekday. */
final class HolidayMargin {
  /** A holiday may be a little quieter still. */
  private static final double BEYOND_QUIETEST = 1.1;

  /** However quiet the weekends, a day that loses half is more likely a fault than a holiday. */
  private static final double DEEPEST = 0.6;

  /** Many countries move their holidays to Mondays. */
  private static final double DEEPEST_MONDAY = 0.8;

  /** From Christmas Eve to the second of January, anything may be lower. */
  private static final double YEAR_END = 2;

  private static final MonthDay YEAR_END_FROM = MonthDay.of(12, 24);
  private static final MonthDay YEAR_END_TO = MonthDay.of(1, 2);

  private HolidayMargin() {}

  static double marginBelow(LocalDate day, double margin, double aboveQuietest) {
    double deepest = day.getDayOfWeek() == DayOfWeek.MONDAY ? DEEPEST_MONDAY : DEEPEST;
    double below = Math.max(margin, Math.min(deepest, BEYOND_QUIETEST * aboveQuietest));
    MonthDay date = MonthDay.from(day);
    return date.isBefore(YEAR_END_FROM) && date.isAfter(YEAR_END_TO) ? below : YEAR_END * below;
  }
}
