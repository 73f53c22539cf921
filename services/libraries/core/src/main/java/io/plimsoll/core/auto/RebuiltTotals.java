package io.plimsoll.core.auto;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.timeline.Timeline;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The total that a table had at the end of each past day, as far as its time column can tell. */
public final class RebuiltTotals {
  /** A backfill tells this many days apart. */
  public static final int MAX_DAYS = 3_660;

  private static final String EXPIRES =
      "Its oldest rows are deleted, so only the rows of each day are known, and not its past totals.";

  /** Its parts are the days whose rows are known, of a table whose totals are not. */
  public static final Series DAYS_ONLY = Series.of(Metric.TABLE_NOTE).given(List.of("days_only"));

  private RebuiltTotals() {}

  /**
   * Adds to a reading the row count, whose parts are the totals through the newest complete day
   * before today. Older and undated rows count from the start, so that they lead up to the real
   * count. A table whose past cannot be rebuilt gets no parts, and a gap that says why.
   */
  public static Reading addedTo(
      Reading reading, TableState state, Timeline timeline, LocalDate today) {
    NavigableMap<LocalDate, Long> totals = new TreeMap<>();
    LocalDate last = Collections.min(List.of(today.minusDays(1), state.counts().newest()));
    Optional<String> refusal = refusal(state, timeline, last);
    long total = timeline.older() + timeline.undated();
    for (LocalDate day = refusal.isPresent() ? today : timeline.days().firstKey();
        !day.isAfter(last);
        day = day.plusDays(1)) {
      total += timeline.days().getOrDefault(day, 0L);
      totals.put(day, total);
    }
    Reading counted =
        reading.with(
            MeasuredValue.rowCount(timeline.total(), ValueSource.REBUILT)
                .with(TableReport.valueOf(Series.ROW_COUNT, 0, totals).breakdown()));
    if (refusal.isEmpty()) {
      return counted;
    }
    Reading refused = counted.with(Gap.noData(Series.ROW_COUNT, refusal.get()));
    Map<LocalDate, Long> days = timeline.days().headMap(last, true);
    return refusal.get().equals(EXPIRES)
        ? refused.with(TableReport.valueOf(DAYS_ONLY, days.size(), days))
        : refused;
  }

  private static Optional<String> refusal(TableState state, Timeline timeline, LocalDate last) {
    String reason = null;
    if (timeline.total() == 0) {
      reason = "It is empty, so it has no past to rebuild.";
    } else if (state.shape() == TableState.Shape.UNDATED) {
      reason = "No time column dates its rows, so it has no past to rebuild.";
    } else if (state.shape() == TableState.Shape.MOVING) {
      reason =
          "Its %s moves when a row changes, so it tells nothing of the past."
              .formatted(state.timeColumn());
    } else if (timeline.days().floorKey(last) == null) {
      reason =
          "No row has a time before today. A table that is rewritten by each load has no past to rebuild.";
    } else if (timeline.undated() > timeline.total() / 2) {
      reason =
          "Most rows have no usable time, so its past cannot be rebuilt. Choose another time_column.";
    } else if (state.counts().expires()) {
      reason =
          timeline.days().size() == 1
              ? "Each load replaces its rows, so it has no past to rebuild."
              : EXPIRES;
    }
    return Optional.ofNullable(reason);
  }
}
