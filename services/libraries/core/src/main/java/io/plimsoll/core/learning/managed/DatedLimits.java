package io.plimsoll.core.learning.managed;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.input.InvalidInputException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;

/**
 * The limits that follow from a history up to one day. They apply only to later days.
 *
 * @param through the last day that was learned from
 * @param ranges one range, or seven: for a last modification on a Monday, and so on
 */
public record DatedLimits(LocalDate through, List<Range> ranges) {
  /** How many of the newest dated limits are kept, for readings that arrive some days late. */
  static final int MAX_KEPT = 32;

  public DatedLimits {
    ranges = List.copyOf(ranges);
    if (ranges.size() != 1 && ranges.size() != DayOfWeek.values().length) {
      throw new InvalidInputException("ranges", "must be one, or one for each weekday");
    }
  }

  Range on(DayOfWeek weekday) {
    return ranges.get((weekday.getValue() - 1) % ranges.size());
  }

  /** The range that holds on every weekday. */
  public Range widest() {
    return Collections.max(
        ranges, comparing(range -> requireNonNullElse(range.max(), BigDecimal.ZERO)));
  }
}
