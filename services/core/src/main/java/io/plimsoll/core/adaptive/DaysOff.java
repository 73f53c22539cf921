package io.plimsoll.core.adaptive;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;

/** Leaves room for holidays without a calendar: they look like a series' quietest weekday. */
final class DaysOff {
  /** How much of the way down to the quietest weekday passes on any day. */
  private static final double ANY_DAY = 0.4;

  /** Most countries move holidays to Mondays, so these may go a little beyond it. */
  private static final double MONDAY = 1.3;

  /** From Christmas Eve to the second of January, anything may be lower. */
  private static final double YEAR_END = 2;

  private static final MonthDay YEAR_END_FROM = MonthDay.of(12, 24);
  private static final MonthDay YEAR_END_TO = MonthDay.of(1, 2);

  private DaysOff() {}

  static double marginBelow(LocalDate day, double margin, double aboveQuietest) {
    double dip = aboveQuietest * (day.getDayOfWeek() == DayOfWeek.MONDAY ? MONDAY : ANY_DAY);
    MonthDay date = MonthDay.from(day);
    boolean yearEnd = !date.isBefore(YEAR_END_FROM) || !date.isAfter(YEAR_END_TO);
    return yearEnd ? YEAR_END * Math.max(margin, aboveQuietest) : Math.max(margin, dip);
  }
}
