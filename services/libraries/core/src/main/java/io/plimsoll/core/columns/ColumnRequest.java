package io.plimsoll.core.columns;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a worker needs to know to choose the days whose columns it summarises, once it has a table's
 * timeline.
 *
 * @param dayEndHour null at a table's first reading
 * @param grouping null likewise
 * @param newest the newest day that has been summarised, or the start of 1970
 * @param newestRows the rows that it had then, or -1 to have it summarised again whatever it has
 * @param categories as in {@link ProfileQuery}, like {@code excluded}
 */
public record ColumnRequest(
    @Nullable Integer dayEndHour,
    @Nullable Grouping grouping,
    LocalDate newest,
    long newestRows,
    List<String> excluded,
    Map<String, Boolean> categories) {
  /** Which rows make a day. */
  public enum Grouping {
    /** Those that are dated on it. */
    DAYS,
    /** Likewise, but the newest day is unfinished. */
    ENDED_DAYS,
    /** All that the table holds on it. */
    SNAPSHOTS
  }
}
