package io.plimsoll.core.learning.daily;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;

/** Leaves room for holidays without a calendar: they look like a series' quietest weekday. */
final class HolidayMargin {
  /** A holiday may be a little quieter still. */
  private static final double QUIETEST_DAY_FACTOR = 1.1;

  /** However quiet the weekends, a day that loses half is more likely a fault than a holiday. */
  private static final double MAX_DROP = 0.6;

  /** Many countries move their holidays to Mondays. */
  private static final double MAX_DROP_MONDAY = 0.8;

  /** From Christmas Eve to the second of January, anything may be lower. */
  private static final double YEAR_END_FACTOR = 2;

  private static final MonthDay YEAR_END_FROM = MonthDay.of(12, 24);
  private static final MonthDay YEAR_END_TO = MonthDay.of(1, 2);

  private HolidayMargin() {}

  static double marginBelow(LocalDate day, double margin, double aboveQuietest) {
    double maxDrop = day.getDayOfWeek() == DayOfWeek.MONDAY ? MAX_DROP_MONDAY : MAX_DROP;
    double below = Math.max(margin, Math.min(maxDrop, QUIETEST_DAY_FACTOR * aboveQuietest));
    MonthDay date = MonthDay.from(day);
    return date.isBefore(YEAR_END_FROM) && date.isAfter(YEAR_END_TO)
        ? below
        : YEAR_END_FACTOR * below;
  }
}
