package io.plimsoll.datastores.aggregates.segments;

import io.plimsoll.core.history.Segments;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;

/** The segments of one length in one zone. Each is known by the instant at which it starts. */
record SegmentCalendar(Segments.Interval interval, ZoneId zone) {
  private static final DateTimeFormatter HOUR =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mmXXX", Locale.ROOT);

  Instant startOf(Instant time) {
    ZonedDateTime zoned = time.atZone(zone);
    LocalDate day = zoned.toLocalDate();
    ZonedDateTime start =
        switch (interval) {
          // This keeps the offset, so an hour that is repeated makes two segments.
          case HOURLY -> zoned.truncatedTo(ChronoUnit.HOURS);
          case DAILY -> day.atStartOfDay(zone);
          case WEEKLY -> day.with(DayOfWeek.MONDAY).atStartOfDay(zone);
          case MONTHLY -> day.withDayOfMonth(1).atStartOfDay(zone);
          case YEARLY -> day.withDayOfYear(1).atStartOfDay(zone);
        };
    return start.toInstant();
  }

  Instant next(Instant start) {
    Instant next = start;
    // Where clocks go back by half an hour, one step stays within the segment.
    for (int steps = 1; !next.isAfter(start); steps++) {
      next = startOf(start.atZone(zone).plus(steps, unit()).toInstant());
    }
    return next;
  }

  /**
   * How many segments there are from one start up to another. It leaps from one change of clocks to
   * the next.
   */
  long count(Instant from, Instant to) {
    long count = 0;
    Instant at = from;
    while (at.isBefore(to)) {
      ZoneOffsetTransition change = zone.getRules().nextTransition(at);
      Instant stop = change == null || change.getInstant().isAfter(to) ? to : change.getInstant();
      long leap = unit().between(at.atZone(zone), stop.atZone(zone)) - 2;
      at = next(at);
      if (leap > 0) {
        at = startOf(at.atZone(zone).plus(leap, unit()).toInstant());
      }
      count += 1 + Math.max(0, leap);
    }
    return count;
  }

  String keyOf(Instant start) {
    return interval == Segments.Interval.HOURLY
        ? HOUR.format(start.atZone(zone))
        : LocalDate.ofInstant(start, zone).toString();
  }

  private ChronoUnit unit() {
    return switch (interval) {
      case HOURLY -> ChronoUnit.HOURS;
      case DAILY -> ChronoUnit.DAYS;
      case WEEKLY -> ChronoUnit.WEEKS;
      case MONTHLY -> ChronoUnit.MONTHS;
      case YEARLY -> ChronoUnit.YEARS;
    };
  }
}
