package io.plimsoll.core.input;

import static java.time.ZoneOffset.UTC;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** The limits on times and dates. One far-future reading would otherwise be "last" for ever. */
public final class Times {
  /** How far ahead of ours another machine's clock may run. */
  public static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

  private static final int YEARS_AHEAD = 10;

  private Times() {}

  /** Accepts the time of something that has happened, to the millisecond. */
  public static Instant past(String field, Instant time, Instant now) {
    if (time.isBefore(Instant.EPOCH)) {
      throw new InvalidInputException(field, "must not be before 1970");
    }
    if (time.isAfter(now.plus(CLOCK_SKEW))) {
      throw new InvalidInputException(
          field,
          "is more than five minutes ahead: it is %s, and the time is %s"
              .formatted(time, now.truncatedTo(ChronoUnit.SECONDS)));
    }
    return time.truncatedTo(ChronoUnit.MILLIS);
  }

  public static LocalDate businessDate(String field, LocalDate date, Instant now) {
    LocalDate latest = LocalDate.ofInstant(now, UTC).plusYears(YEARS_AHEAD);
    if (date.isBefore(LocalDate.EPOCH) || date.isAfter(latest)) {
      throw new InvalidInputException(
          field, "must be between 1970 and ten years ahead, not " + date);
    }
    return date;
  }

  public static Instant parseTime(String field, String text) {
    try {
      // RFC 3339 allows a space for the T, and Python's str(datetime) writes one.
      return OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
    } catch (DateTimeParseException e) {
      throw new InvalidInputException(
          field,
          "must be a time with its zone, such as 2026-03-04T06:00:00Z, not " + Text.quoted(text));
    }
  }

  public static LocalDate parseDate(String field, String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw new InvalidInputException(
          field, "must be a date such as 2026-03-04, not " + Text.quoted(text));
    }
  }

  public static ZoneId parseZone(String field, String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw new InvalidInputException(
          field, "must be a time zone such as Asia/Tokyo or UTC, not " + Text.quoted(text));
    }
  }
}
