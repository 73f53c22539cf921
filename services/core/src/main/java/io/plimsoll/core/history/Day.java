package io.plimsoll.core.history;

import java.time.LocalDate;

/** A date in one of the two calendars. */
public record Day(Calendar calendar, LocalDate date) {
  public Day minusDays(int days) {
    return new Day(calendar, date.minusDays(days));
  }
}
