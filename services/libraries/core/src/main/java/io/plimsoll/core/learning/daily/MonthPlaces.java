package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.PublicHolidays;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.Set;

/**
 * The places that a date has in its month, as bits: its number and, for the last three days, its
 * distance from the end. Work that is set for a day off may be moved to a working day beside it.
 */
final class MonthPlaces {
  private static final int END = 32;
  private static final int DAYS_FROM_END = 3;

  static final long LAST = 1L << END;

  /** The first day and the last three, on which monthly work is most common. */
  static final long EDGES = 1L << 1 | ((1L << DAYS_FROM_END) - 1) << END;

  /** On the other days of the year's end, most monthly jobs still run. */
  private static final Set<MonthDay> YEAR_END_DAYS_OFF =
      Set.of(MonthDay.of(12, 25), MonthDay.of(12, 26), MonthDay.of(1, 1));

  private MonthPlaces() {}

  static long of(LocalDate day) {
    int left = day.lengthOfMonth() - day.getDayOfMonth();
    return 1L << day.getDayOfMonth() | (left < DAYS_FROM_END ? LAST << left : 0);
  }

  /** The places of the days off that directly follow a weekday (step 1) or precede it (-1). */
  static long ofDaysOffBeside(LocalDate day, int step) {
    long places = 0;
    if (!Weekdays.isWeekend(day)) {
      for (LocalDate off = day.plusDays(step); mayBeOff(off); off = off.plusDays(step)) {
        places |= of(off);
      }
    }
    return places;
  }

  /** The nearest day in a direction, from this one on, that is neither weekend nor holiday. */
  static LocalDate workingDay(LocalDate day, int step) {
    return mayBeOff(day) ? workingDay(day.plusDays(step), step) : day;
  }

  /** The nearest day in a direction, from this one on, that is not at a weekend. */
  static LocalDate weekday(LocalDate day, int step) {
    return Weekdays.isWeekend(day) ? weekday(day.plusDays(step), step) : day;
  }

  private static boolean mayBeOff(LocalDate day) {
    return Weekdays.isWeekend(day)
        || (PublicHolidays.isYearEnd(day)
            ? YEAR_END_DAYS_OFF.contains(MonthDay.from(day))
            : PublicHolidays.anyIncludes(day));
  }
}
