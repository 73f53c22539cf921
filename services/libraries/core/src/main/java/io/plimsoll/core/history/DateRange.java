package io.plimsoll.core.history;

import io.plimsoll.core.input.InvalidInputException;
import java.time.LocalDate;

/** The days from one date to another, both included. */
public record DateRange(LocalDate from, LocalDate to) {
  public DateRange {
    if (to.isBefore(from)) {
      throw new InvalidInputException(
          "to", "must not be before from: %s is before %s".formatted(to, from));
    }
  }

  boolean overlaps(DateRange other) {
    return !other.to.isBefore(from) && !other.from.isAfter(to);
  }
}
