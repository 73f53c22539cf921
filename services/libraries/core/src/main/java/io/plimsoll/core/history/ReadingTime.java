package io.plimsoll.core.history;

import static java.time.ZoneOffset.UTC;

import java.time.Instant;
import java.time.LocalDate;

/** When a reading was taken and the day that it is about, which place it in both calendars. */
public record ReadingTime(Instant takenAt, LocalDate businessDate) {
  public Day day(Calendar calendar) {
    return switch (calendar) {
      case UTC_DAY -> new Day(calendar, LocalDate.ofInstant(takenAt, UTC));
      case BUSINESS_DATE -> new Day(calendar, businessDate);
    };
  }
}
