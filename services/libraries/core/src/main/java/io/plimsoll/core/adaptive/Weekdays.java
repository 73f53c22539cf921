package io.plimsoll.core.adaptive;

import java.time.DayOfWeek;
import java.time.LocalDate;

/** Weekdays as positions in a row of seven, from Monday. */
final class Weekdays {
  static final int DAYS = 7;

  private Weekdays() {}

  static int position(LocalDate day) {
    return day.getDayOfWeek().getValue() - 1;
  }

  static boolean isWeekend(LocalDate day) {
    return position(day) >= DayOfWeek.SATURDAY.getValue() - 1;
  }

  static long daysBetween(LocalDate earlier, LocalDate later) {
    return later.toEpochDay() - earlier.toEpochDay();
  }
}
