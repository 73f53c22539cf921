package io.plimsoll.core.timeline;

import io.plimsoll.core.columns.ProfiledDays;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows by the day and the hour of its time column. All times are on the wall clock of the
 * container's zone.
 *
 * @param total every row, so also the older ones and those with no time that can be believed
 * @param timeColumn null if only the total was read
 * @param whyNoColumn a clause, such as "most of 'created_at' is empty"; null if there was none to
 *     try
 * @param days only those with rows, after 1970-01-01 and up to tomorrow
 * @param older the rows before the days that were asked for
 * @param hours only those with rows, of the last {@link #HOURLY_DAYS} days up to tomorrow. Empty if
 *     the column has no time of day, or only midnights.
 * @param newest the latest time that is at most five minutes ahead of the reading
 * @param loadColumn tells when a row was loaded; it may be the time column
 * @param loadedAt the earliest load time of each day's rows, for the newest {@link #LOAD_DAYS} days
 * @param profiled the columns of its new days, if they were asked for and any day is new
 */
public record Timeline(
    long total,
    @Nullable String timeColumn,
    @Nullable String whyNoColumn,
    NavigableMap<LocalDate, Long> days,
    long older,
    NavigableMap<LocalDateTime, Long> hours,
    @Nullable LocalDateTime newest,
    @Nullable String loadColumn,
    NavigableMap<LocalDate, LocalDateTime> loadedAt,
    String sql,
    @Nullable ProfiledDays profiled) {
  /** Enough to learn from, for a table whose days do not end at midnight. */
  public static final int HOURLY_DAYS = 120;

  /** Enough to hold two monthly loads. */
  public static final int LOAD_DAYS = 70;

  public Timeline(
      long total,
      @Nullable String timeColumn,
      @Nullable String whyNoColumn,
      NavigableMap<LocalDate, Long> days,
      long older,
      NavigableMap<LocalDateTime, Long> hours,
      @Nullable LocalDateTime newest,
      @Nullable String loadColumn,
      NavigableMap<LocalDate, LocalDateTime> loadedAt,
      String sql) {
    this(
        total,
        timeColumn,
        whyNoColumn,
        days,
        older,
        hours,
        newest,
        loadColumn,
        loadedAt,
        sql,
        null);
  }

  /** Of a table with no time column. */
  public static Timeline ofTotal(long total, @Nullable String whyNoColumn, String sql) {
    return new Timeline(
        total,
        null,
        whyNoColumn,
        new TreeMap<>(),
        0,
        new TreeMap<>(),
        null,
        null,
        new TreeMap<>(),
        sql,
        null);
  }

  public Timeline with(ProfiledDays columns) {
    return new Timeline(
        total,
        timeColumn,
        whyNoColumn,
        days,
        older,
        hours,
        newest,
        loadColumn,
        loadedAt,
        sql,
        columns);
  }

  /** The rows with no time, or with one too far off to be believed. */
  public long undated() {
    return total - older - days.values().stream().mapToLong(Long::longValue).sum();
  }
}
