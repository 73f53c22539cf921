package io.plimsoll.core.learning.math;

import java.time.DayOfWeek;
import java.time.LocalDate;

/** Weekdays as positions in a row of seven, from Monday. */
public final class Weekdays {
  public static final int DAYS = 7;
  public static final int SUNDAY = 6;

  private Weekdays() {}

  public static int position(LocalDate day) {
    return day.getDayOfWeek().getValue() - 1;
  }

  public static boolean isWeekend(LocalDate day) {
    return position(day) >= DayOfWeek.SATURDAY.getValue() - 1;
  }

  public static long daysBetween(LocalDate earlier, LocalDate later) {
    return later.toEpochDay() - earlier.toEpochDay();
  }
}
