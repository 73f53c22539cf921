package io.plimsoll.core.learning;

import io.plimsoll.core.input.InvalidInputException;
import java.time.LocalDate;
import java.time.LocalTime;

/**
 * One reading of a series.
 *
 * @param day the business date
 * @param time the local time of day of the reading
 * @param value the metric as measured: for a row count the table's total, never the rows added
 */
public record Observation(LocalDate day, LocalTime time, double value, ReadingLabel label) {
  public Observation {
    if (!Double.isFinite(value)) {
      throw new InvalidInputException("value", "must be a finite number, not " + value);
    }
  }

  public Observation withLabel(ReadingLabel other) {
    return new Observation(day, time, value, other);
  }
}
