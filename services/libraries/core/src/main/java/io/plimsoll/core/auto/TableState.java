package io.plimsoll.core.auto;

import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.guards.Deviation;
import io.plimsoll.core.auto.guards.StreamState;
import io.plimsoll.core.auto.guards.Totals;
import io.plimsoll.core.auto.rhythm.Arrivals;
import io.plimsoll.core.auto.rhythm.DayBoundary;
import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code auto} remembers of a table between readings. It takes a few kilobytes at most.
 *
 * @param basis the settings under which it was gathered; under others it starts anew
 * @param whyNoColumn what the last search for a time column found wrong
 * @param total the rows at the last reading
 * @param open the rows of the newest complete day and of later ones, at the last reading
 * @param since when each deviation of the last reading was first seen
 * @param acceptsNext whether the next reading is the new normal, whatever it finds
 * @param totalsLag as the last report gave it, or 0
 */
public record TableState(
    String basis,
    Shape shape,
    @Nullable String timeColumn,
    @Nullable String whyNoColumn,
    Instant searchedAt,
    Instant readAt,
    long total,
    NavigableMap<LocalDate, Long> open,
    DayCounts counts,
    Arrivals arrivals,
    StreamState stream,
    DayBoundary boundary,
    Totals totals,
    Map<Deviation.Type, Instant> since,
    boolean acceptsNext,
    int totalsLag) {
  /** A table that has had no usable time column is searched for one again this often. */
  private static final Duration SEARCH_INTERVAL = Duration.ofDays(7);

  /** What tells which day a row belongs to. */
  public enum Shape {
    /** A time column that keeps its values. */
    DATED,
    /** A time that moves. It shows that a load came, but not its size. */
    MOVING,
    /** Nothing, so a day's rows are the growth that was seen on it. */
    UNDATED
  }

  /**
   * How a table is to be read.
   *
   * @param timeColumn the one that its settings name
   */
  public static TimelineRequest requestFor(
      @Nullable TableState state,
      AutoSettings settings,
      @Nullable String timeColumn,
      Instant now,
      int days) {
    boolean wantsColumn = settings.kind() != AutoSettings.Kind.TOTAL;
    if (!wantsColumn || timeColumn != null) {
      return new TimelineRequest(
          wantsColumn ? timeColumn : null, false, settings.loadColumn(), days);
    }
    String known = state == null ? null : state.timeColumn;
    boolean searches = state == null || known != null || state.total == 0 || state.isSearchDue(now);
    return new TimelineRequest(known, searches, settings.loadColumn(), days);
  }

  /**
   * Before a first reading, or one that counts its days another way. Only the totals carry over.
   */
  static TableState initial(
      @Nullable TableState known, AutoSettings settings, TableReading reading) {
    String column = reading.timeline().timeColumn();
    Shape shape = column == null ? Shape.UNDATED : Shape.DATED;
    if (column != null
        && settings.kind() == null
        && (TimeColumns.Hint.of(column) == TimeColumns.Hint.CHANGE
            || (known != null && column.equals(known.timeColumn) && known.shape == Shape.MOVING))) {
      shape = Shape.MOVING;
    }
    return new TableState(
        "",
        shape,
        column,
        null,
        Instant.EPOCH,
        reading.takenAt(),
        reading.timeline().total(),
        new TreeMap<>(),
        DayCounts.NONE,
        Arrivals.NONE,
        StreamState.NONE,
        DayBoundary.MIDNIGHT,
        known == null ? Totals.NONE : known.totals(),
        Map.of(),
        false,
        0);
  }

  /** An empty table shows no column, and is taken to have the one that it had. */
  boolean readsColumnOf(Timeline timeline) {
    return Objects.equals(timeColumn, timeline.timeColumn()) || timeline.total() == 0;
  }

  /** After a rebaseline, or a load that rewrote the past on purpose. */
  public TableState acceptingNext() {
    return new TableState(
        basis,
        shape,
        timeColumn,
        whyNoColumn,
        searchedAt,
        readAt,
        total,
        open,
        counts,
        arrivals,
        stream,
        boundary,
        totals,
        since,
        true,
        totalsLag);
  }

  /** The table's total at the last reading, for a table of which only loads tell. */
  public Timeline unchanged() {
    return Timeline.ofTotal(total, null, "");
  }

  boolean isSearchDue(Instant now) {
    return now.isAfter(searchedAt.plus(SEARCH_INTERVAL));
  }
}
