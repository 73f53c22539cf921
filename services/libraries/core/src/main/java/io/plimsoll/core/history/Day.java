package io.plimsoll.core.history;

import java.time.LocalDate;

/** A date in one of the two calendars. */
public record Day(Calendar calendar, LocalDate date) {
  /** Later than any day that holds data. */
  public static Day lastOf(Calendar calendar) {
    return new Day(calendar, LocalDate.of(9999, 12, 31));
  }

  public Day on(LocalDate other) {
    return new Day(calendar, other);
  }

  public Day minusDays(int days) {
    return new Day(calendar, date.minusDays(days));
  }
}
