package io.plimsoll.core.auto.rhythm;

import io.plimsoll.core.timeline.Timeline;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A few rows that are dated well after all others, and so do not show how far a table is loaded.
 */
public final class StrayRows {
  /** Strays are no more than this many rows, or this share of a day's. */
  private static final int FEW_ROWS = 10;

  private static final double FEW_SHARE = 0.005;

  /** The empty hours before them usually have this many rows, and many times as many as they. */
  private static final int GAP_ROWS = 20;

  private static final int GAP_FACTOR = 5;

  private StrayRows() {}

  /** The timeline without them in its hours and its newest time. Its days still count them. */
  public static Timeline removedFrom(Timeline timeline) {
    NavigableMap<LocalDateTime, Long> hours = timeline.hours();
    LocalDateTime newest = timeline.newest();
    if (hours.isEmpty() || newest == null) {
      return timeline;
    }
    RowsByHour usual = RowsByHour.of(timeline);
    LocalDateTime last = hours.lastKey();
    long rows = 0;
    for (Map.Entry<LocalDateTime, Long> hour : hours.descendingMap().entrySet()) {
      rows += hour.getValue();
      LocalDateTime before = hours.lowerKey(hour.getKey());
      if (before == null || rows > Math.max(FEW_ROWS, FEW_SHARE * usual.rowsPerDay())) {
        break;
      }
      if (usual.rowsBetween(before, hour.getKey()) >= Math.max(GAP_ROWS, GAP_FACTOR * rows)) {
        last = before;
      }
    }
    return new Timeline(
        timeline.total(),
        timeline.timeColumn(),
        timeline.whyNoColumn(),
        timeline.days(),
        timeline.older(),
        new TreeMap<>(hours.headMap(last, true)),
        newest.isBefore(last.plusHours(1)) ? newest : last.plusMinutes(59),
        timeline.loadColumn(),
        timeline.loadedAt(),
        timeline.sql());
  }
}
