package io.plimsoll.core.scans;

import io.plimsoll.core.history.Series;
import java.math.BigDecimal;
import java.time.Instant;

/**
 * One series' value in a reading.
 *
 * @param leftOut how many times were ignored for lying over five minutes ahead
 */
public record MeasuredValue(Series series, BigDecimal value, ValueSource source, long leftOut) {
  public static MeasuredValue rowCount(long rows, ValueSource source) {
    return new MeasuredValue(Series.ROW_COUNT, BigDecimal.valueOf(rows), source, 0);
  }

  /** A modification slightly ahead of the reading is clock skew, and has the age zero. */
  public static MeasuredValue staleness(
      Instant modifiedAt, Instant takenAt, ValueSource source, long leftOut) {
    long millis = Math.max(0, takenAt.toEpochMilli() - modifiedAt.toEpochMilli());
    return new MeasuredValue(Series.STALENESS, BigDecimal.valueOf(millis), source, leftOut);
  }
}
