package io.plimsoll.core.columns;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * Which rows and columns of a table are to be summarised.
 *
 * @param timeColumn null to take the whole table as the one day's rows
 * @param days with the rows that each is known to have
 * @param dayEndHour as in {@code DayBoundary}, on the wall clock of the container's zone
 * @param excluded names of columns, in any letter case; a star stands for any text
 * @param categories for each column that has been summarised before, whether it is a category
 */
public record ProfileQuery(
    @Nullable String timeColumn,
    NavigableMap<LocalDate, Long> days,
    int dayEndHour,
    List<String> excluded,
    Map<String, Boolean> categories) {
  /** Only the first so many columns are summarised. */
  public static final int MAX_COLUMNS = 100;

  /** A day with more rows is sampled down to about so many. */
  public static final int MAX_ROWS = 100_000;

  /** Likewise for all the days together. */
  public static final int MAX_ROWS_IN_ALL = 2_000_000;

  /**
   * A day that ends by this hour goes by the date on which it began. In UTC, those are the days of
   * the zones behind it.
   */
  public static final int MORNING = 10;

  /** A day lasts until the next one's start. */
  public LocalDateTime startOf(LocalDate day) {
    return day.minusDays(dayEndHour > MORNING ? 1 : 0).atTime(dayEndHour, 0);
  }
}
