package io.plimsoll.core.scans;

import io.plimsoll.core.history.Series;
import java.math.BigDecimal;

/** One series' value in a reading. */
public record MeasuredValue(Series series, BigDecimal value, ValueSource source) {
  public static MeasuredValue rowCount(long rows, ValueSource source) {
    return new MeasuredValue(Series.ROW_COUNT, BigDecimal.valueOf(rows), source);
  }
}
