package io.plimsoll.core.scans;

import io.plimsoll.core.history.GroupValues;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import java.math.BigDecimal;
import java.time.Instant;

/**
 * One series' value in a reading.
 *
 * @param value of a series with groups or segments, how many there are
 * @param leftOut how many rows its sentence mentions apart: for an age, times over five minutes
 *     ahead; for segments, NULL times; for the distinct values or duplicates of one field, NULLs
 */
public record MeasuredValue(
    Series series,
    Ratio value,
    ValueSource source,
    long leftOut,
    Breakdown breakdown,
    SqlEvidence evidence) {

  public static MeasuredValue of(Series series, Ratio value, ValueSource source) {
    return new MeasuredValue(series, value, source, 0, Breakdown.NONE, SqlEvidence.NONE);
  }

  public static MeasuredValue rowCount(long rows, ValueSource source) {
    return of(Series.ROW_COUNT, Ratio.of(rows), source);
  }

  /** A modification slightly ahead of the reading is clock skew, and has the age zero. */
  public static MeasuredValue staleness(
      Instant modifiedAt, Instant takenAt, ValueSource source, long leftOut) {
    long millis = Math.max(0, takenAt.toEpochMilli() - modifiedAt.toEpochMilli());
    return of(Series.STALENESS, Ratio.of(millis), source).leavingOut(leftOut);
  }

  public MeasuredValue leavingOut(long rows) {
    return new MeasuredValue(series, value, source, rows, breakdown, evidence);
  }

  public MeasuredValue with(Breakdown parts) {
    return new MeasuredValue(series, value, source, leftOut, parts, evidence);
  }

  public MeasuredValue with(SqlEvidence sql) {
    return new MeasuredValue(series, value, source, leftOut, breakdown, sql);
  }

  public BigDecimal decimal() {
    return value.toDecimal();
  }

  public GroupValues groups() {
    return GroupValues.of(breakdown.kept(), decimal().longValue());
  }
}
