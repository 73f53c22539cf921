package io.plimsoll.core.learning.math;

import static java.time.DayOfWeek.FRIDAY;
import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.THURSDAY;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.MonthDay;
import java.time.temporal.TemporalAdjusters;

/**
 * Widely shared calendars of days on which many people do not work. They are computed by rule, so
 * they lack holidays that were declared for one year.
 */
public enum PublicHolidays {
  /** The federal holidays, the days on which they are observed, and the day after Thanksgiving. */
  UNITED_STATES,
  /** The bank holidays of England and Wales. */
  UNITED_KINGDOM,
  /** 1 May and the Christian holidays that many countries of Europe and Latin America keep. */
  EUROPE;

  private static final MonthDay YEAR_END_FROM = MonthDay.of(12, 24);
  private static final MonthDay YEAR_END_TO = MonthDay.of(1, 2);

  /** Every calendar includes the {@linkplain #isYearEnd year's end}. */
  public boolean includes(LocalDate day) {
    return isYearEnd(day)
        || switch (this) {
          case UNITED_STATES -> inUnitedStates(day);
          case UNITED_KINGDOM -> inUnitedKingdom(day);
          case EUROPE -> inEurope(day);
        };
  }

  public static boolean anyIncludes(LocalDate day) {
    return isYearEnd(day) || inUnitedStates(day) || inUnitedKingdom(day) || inEurope(day);
  }

  /** From Christmas Eve to the second of January. */
  public static boolean isYearEnd(LocalDate day) {
    MonthDay date = MonthDay.from(day);
    return !date.isBefore(YEAR_END_FROM) || !date.isAfter(YEAR_END_TO);
  }

  private static boolean inUnitedStates(LocalDate day) {
    return switch (day.getMonth()) {
      case JANUARY, FEBRUARY -> isNth(day, 3, MONDAY);
      case MAY -> isLastMonday(day);
      case JUNE -> isObserved(day, 19);
      case JULY -> isObserved(day, 4);
      case SEPTEMBER -> isNth(day, 1, MONDAY);
      case OCTOBER -> isNth(day, 2, MONDAY);
      case NOVEMBER ->
          isObserved(day, 11) || isNth(day, 4, THURSDAY) || isNth(day.minusDays(1), 4, THURSDAY);
      default -> false;
    };
  }

  private static boolean inUnitedKingdom(LocalDate day) {
    return switch (day.getMonth()) {
      case JANUARY -> day.getDayOfMonth() == 3 && day.getDayOfWeek() == MONDAY;
      case MARCH, APRIL -> isEasterWeekend(day);
      case MAY -> isNth(day, 1, MONDAY) || isLastMonday(day);
      case AUGUST -> isLastMonday(day);
      default -> false;
    };
  }

  private static boolean inEurope(LocalDate day) {
    long sinceEaster = Weekdays.daysBetween(easter(day.getYear()), day);
    boolean ascensionOrWhitMonday = sinceEaster == 39 || sinceEaster == 50;
    return isEasterWeekend(day)
        || ascensionOrWhitMonday
        || switch (day.getMonth()) {
          case JANUARY -> day.getDayOfMonth() == 6;
          case MAY, NOVEMBER -> day.getDayOfMonth() == 1;
          case AUGUST -> day.getDayOfMonth() == 15;
          default -> false;
        };
  }

  private static boolean isNth(LocalDate day, int nth, DayOfWeek weekday) {
    return day.getDayOfWeek() == weekday && (day.getDayOfMonth() - 1) / Weekdays.DAYS == nth - 1;
  }

  private static boolean isLastMonday(LocalDate day) {
    return day.getDayOfWeek() == MONDAY
        && day.getDayOfMonth() + Weekdays.DAYS > day.lengthOfMonth();
  }

  /** The date itself, the Friday before it if it is a Saturday, or the Monday after a Sunday. */
  private static boolean isObserved(LocalDate day, int date) {
    int after = day.getDayOfMonth() - date;
    return after == 0
        || (after == -1 && day.getDayOfWeek() == FRIDAY)
        || (after == 1 && day.getDayOfWeek() == MONDAY);
  }

  /** From Good Friday to Easter Monday. */
  private static boolean isEasterWeekend(LocalDate day) {
    long sinceEaster = Weekdays.daysBetween(easter(day.getYear()), day);
    return -2 <= sinceEaster && sinceEaster <= 1;
  }

  /** Western Easter: the Sunday after the first full moon of spring in the Gregorian tables. */
  private static LocalDate easter(int year) {
    int lunarYear = Math.floorMod(year, 19);
    int century = Math.floorDiv(year, 100);
    int correction = century - century / 4 - (8 * century + 13) / 25;
    int fullMoon = Math.floorMod(19 * lunarYear + 15 + correction, 30);
    if (fullMoon == 29 || (fullMoon == 28 && lunarYear > 10)) {
      fullMoon--;
    }
    return LocalDate.of(year, Month.MARCH, 21)
        .plusDays(fullMoon)
        .with(TemporalAdjusters.next(DayOfWeek.SUNDAY));
  }
}
