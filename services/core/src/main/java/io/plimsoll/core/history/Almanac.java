package io.plimsoll.core.history;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** How a container's days are told: in which zone, and which of them are quiet. */
public record Almanac(ZoneId zone, List<Span> quiet) {
  public static final Almanac PLAIN = new Almanac(ZoneId.of("UTC"), List.of());

  public Almanac {
    quiet = List.copyOf(quiet);
  }

  public LocalDate dateOf(Instant time) {
    return LocalDate.ofInstant(time, zone);
  }

  public boolean isQuiet(LocalDate day) {
    return !quiet.isEmpty() && quiet.stream().anyMatch(new Span(day, day)::overlaps);
  }

  /** Whether any of the time from one instant to a later one is quiet. */
  public boolean isQuietBetween(Instant from, Instant to) {
    return quiet.stream().anyMatch(new Span(dateOf(from), dateOf(to))::overlaps);
  }

  /** When the quiet period that holds this time ends, if one does. */
  public Optional<Instant> endOfQuietAt(Instant time) {
    return quiet.stream()
        .filter(new Span(dateOf(time), dateOf(time))::overlaps)
        .map(span -> span.to().plusDays(1).atStartOfDay(zone).toInstant())
        .findFirst();
  }
}
