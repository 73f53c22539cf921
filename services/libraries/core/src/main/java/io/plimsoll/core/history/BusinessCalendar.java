package io.plimsoll.core.history;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** How a container's days are told: in which zone, and which of them are quiet. */
public record BusinessCalendar(ZoneId zone, List<DateRange> quiet) {
  public static final BusinessCalendar PLAIN = new BusinessCalendar(ZoneId.of("UTC"), List.of());

  public BusinessCalendar {
    quiet = List.copyOf(quiet);
  }

  public LocalDate dateOf(Instant time) {
    return LocalDate.ofInstant(time, zone);
  }

  /** The local time, to the second. */
  public LocalTime timeOf(Instant time) {
    return LocalTime.ofInstant(time, zone).withNano(0);
  }

  public boolean isQuiet(LocalDate day) {
    return !quiet.isEmpty() && quiet.stream().anyMatch(new DateRange(day, day)::overlaps);
  }

  /** The first quiet day that is not before this one. */
  public Optional<LocalDate> firstQuietFrom(LocalDate day) {
    return quiet.stream()
        .filter(span -> !span.to().isBefore(day))
        .map(span -> span.from().isBefore(day) ? day : span.from())
        .min(Comparator.naturalOrder());
  }

  /** The first of some days that is quiet in only one of two business calendars. */
  public Optional<LocalDate> firstDifference(BusinessCalendar other, LocalDate from, LocalDate to) {
    return from.datesUntil(to.plusDays(1))
        .filter(day -> isQuiet(day) != other.isQuiet(day))
        .findFirst();
  }

  /** Whether any of the time from one instant to a later one is quiet. */
  public boolean isQuietBetween(Instant from, Instant to) {
    return quiet.stream().anyMatch(new DateRange(dateOf(from), dateOf(to))::overlaps);
  }

  /** When the quiet period that holds this time ends, if one does. */
  public Optional<Instant> endOfQuietAt(Instant time) {
    return quiet.stream()
        .filter(new DateRange(dateOf(time), dateOf(time))::overlaps)
        .map(span -> span.to().plusDays(1).atStartOfDay(zone).toInstant())
        .findFirst();
  }
}
