package io.plimsoll.core.timeline;

import io.plimsoll.core.columns.ColumnRequest;
import org.jspecify.annotations.Nullable;

/**
 * How a table's {@link Timeline} is to be read.
 *
 * @param timeColumn tells which day a row belongs to; null if none is known
 * @param searches whether the reader looks for a time column when that one is null, has gone or no
 *     longer holds times. Otherwise null asks for the count alone, and a column that cannot be used
 *     is an error.
 * @param loadColumn tells when a row was loaded; null to go by the columns' names, and empty for
 *     none
 * @param days how many days are told apart, counting back from the newest that has rows
 * @param columns set if the columns of its new days are to be summarised too
 */
public record TimelineRequest(
    @Nullable String timeColumn,
    boolean searches,
    @Nullable String loadColumn,
    int days,
    @Nullable ColumnRequest columns) {
  public TimelineRequest(
      @Nullable String timeColumn, boolean searches, @Nullable String loadColumn, int days) {
    this(timeColumn, searches, loadColumn, days, null);
  }

  public TimelineRequest with(ColumnRequest wanted) {
    return new TimelineRequest(timeColumn, searches, loadColumn, days, wanted);
  }
}
