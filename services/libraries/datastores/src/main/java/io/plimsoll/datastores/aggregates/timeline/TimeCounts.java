package io.plimsoll.datastores.aggregates.timeline;

import io.plimsoll.core.input.Text;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.datastores.sql.SourceColumn;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one pass found in a column, and what that says of it as a time column. */
final class TimeCounts {
  /** The share of a column's values that may be odd before it is passed over. */
  private static final double MOST_ODD = 0.02;

  /** A stand-in such as 9999-12-31 makes one day ahead. Plans make more. */
  private static final int MOST_DAYS_AHEAD = 3;

  private static final int REGULAR_DAYS = 28;

  /**
   * The rows of one day or hour, or some of those with no time.
   *
   * @param ahead whether they are over five minutes ahead of the reading
   * @param loaded the earliest of their load times
   */
  record Bucket(
      long rows,
      boolean isNotATime,
      @Nullable LocalDateTime latest,
      boolean ahead,
      boolean loadIsNotATime,
      @Nullable LocalDateTime loaded) {}

  private final SourceColumn column;
  private final @Nullable SourceColumn loadColumn;
  private final LocalDate today;
  private final String sql;

  private final NavigableMap<LocalDate, Long> days = new TreeMap<>();
  private final NavigableMap<LocalDateTime, Long> hours = new TreeMap<>();
  private final NavigableMap<LocalDate, LocalDateTime> loadedAt = new TreeMap<>();
  private final Set<LocalDate> daysAhead = new HashSet<>();
  private @Nullable LocalDateTime newest;
  private long total;
  private long notTimes;
  private long tooEarly;
  private long rowsAhead;
  private long loadTimes;
  private long notLoadTimes;
  private boolean hasTimeOfDay;
  private boolean loadHasTimeOfDay;

  TimeCounts(
      SourceColumn column,
      @Nullable SourceColumn loadColumn,
      LocalDate today,
      List<Bucket> buckets,
      String sql) {
    this.column = column;
    this.loadColumn = loadColumn;
    this.today = today;
    this.sql = sql;
    buckets.forEach(this::add);
  }

  SourceColumn column() {
    return column;
  }

  long total() {
    return total;
  }

  String sql() {
    return sql;
  }

  /** Whether most of its values, if it has any, are times. */
  boolean holdsTimes() {
    return notTimes <= dated() + tooEarly + rowsAhead;
  }

  boolean holdsLoadTimes() {
    return notLoadTimes <= loadTimes;
  }

  /** Whether next to none of its values is something other than a time. */
  boolean holdsOnlyTimes() {
    return notTimes <= MOST_ODD * (notTimes + dated() + tooEarly + rowsAhead);
  }

  /** A clause for why a search passes over this column of times. */
  Optional<String> whyUnusable() {
    String name = Text.quoted(column.name());
    if (rowsAhead > total / 2
        || (daysAhead.size() > MOST_DAYS_AHEAD && rowsAhead > MOST_ODD * total)
        || (newest == null && dated() > total / 2)) {
      return Optional.of(name + " runs into the future");
    }
    if (total - dated() > total / 2) {
      return Optional.of(
          "most of %s is %s".formatted(name, tooEarly > total / 4 ? "before 1970" : "empty"));
    }
    return Optional.empty();
  }

  boolean hasRowsWithin(int lastDays) {
    return newest != null && !newest.toLocalDate().isBefore(today.minusDays(lastDays));
  }

  /** Whether half of the days up to the newest have rows: of four weeks, or of all there are. */
  boolean isRegular() {
    if (newest == null) {
      return false;
    }
    LocalDate last = newest.toLocalDate();
    long span = Math.min(REGULAR_DAYS, ChronoUnit.DAYS.between(days.firstKey(), last) + 1);
    return 2L * days.subMap(last.minusDays(span), false, last, true).size() >= span;
  }

  /**
   * The timeline.
   *
   * @param loadIsNamed whether a person chose the load column, which is then kept whatever it holds
   */
  Timeline timeline(int keptDays, boolean loadIsNamed) {
    LocalDate last = days.isEmpty() ? today : days.lastKey();
    NavigableMap<LocalDate, Long> kept =
        new TreeMap<>(days.tailMap(last.minusDays(keptDays), false));
    boolean tellsLoads =
        loadIsNamed
            || (holdsLoadTimes() && (column.equals(loadColumn) ? hasTimeOfDay : loadHasTimeOfDay));
    String load = loadColumn != null && tellsLoads ? loadColumn.name() : null;
    return new Timeline(
        total,
        column.name(),
        null,
        kept,
        dated() - sum(kept),
        hasTimeOfDay ? hours : new TreeMap<>(),
        newest,
        load,
        load == null
            ? new TreeMap<>()
            : new TreeMap<>(loadedAt.tailMap(last.minusDays(Timeline.LOAD_DAYS), false)),
        sql);
  }

  private void add(Bucket bucket) {
    total += bucket.rows();
    notTimes += bucket.isNotATime() ? bucket.rows() : 0;
    notLoadTimes += bucket.loadIsNotATime() ? bucket.rows() : 0;
    loadTimes += bucket.loaded() == null ? 0 : bucket.rows();
    LocalDateTime latest = bucket.latest();
    if (latest == null) {
      return;
    }
    LocalDate day = latest.toLocalDate();
    if (!day.isAfter(LocalDate.EPOCH)) {
      tooEarly += bucket.rows();
    } else if (day.isAfter(today.plusDays(1))) {
      rowsAhead += bucket.rows();
      daysAhead.add(day);
    } else {
      addDated(bucket, latest);
    }
  }

  private void addDated(Bucket bucket, LocalDateTime latest) {
    LocalDate day = latest.toLocalDate();
    days.merge(day, bucket.rows(), Long::sum);
    hasTimeOfDay |= !latest.toLocalTime().equals(LocalTime.MIDNIGHT);
    if (!day.isBefore(today.minusDays(Timeline.HOURLY_DAYS))) {
      hours.merge(latest.truncatedTo(ChronoUnit.HOURS), bucket.rows(), Long::sum);
    }
    if (!bucket.ahead() && (newest == null || latest.isAfter(newest))) {
      newest = latest;
    }
    LocalDateTime loaded = bucket.loaded();
    if (loaded != null && !loaded.toLocalDate().isAfter(today.plusDays(1))) {
      loadedAt.merge(day, loaded, (one, other) -> one.isBefore(other) ? one : other);
      loadHasTimeOfDay |= !loaded.toLocalTime().equals(LocalTime.MIDNIGHT);
    }
  }

  private long dated() {
    return sum(days);
  }

  private static long sum(NavigableMap<LocalDate, Long> rows) {
    return rows.values().stream().mapToLong(Long::longValue).sum();
  }
}
