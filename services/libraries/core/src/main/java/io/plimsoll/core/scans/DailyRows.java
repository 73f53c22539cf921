package io.plimsoll.core.scans;

import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.history.Series;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How many of a container's rows belong to each day, by its time column.
 *
 * @param byDay only days that have rows
 * @param undated the rows with no time, or with one too far off to be believed
 */
public record DailyRows(NavigableMap<LocalDate, Long> byDay, long undated) {
  /** What one grouped query must be asked for them. */
  public static SeriesRequest seriesRequest(String column) {
    return new SeriesRequest(
        Series.of(Metric.SEGMENT_SIZE, column)
            .cutInto(new Segments(Segments.Interval.DAILY, null, null, false, false)),
        List.of(),
        true);
  }

  /**
   * Of the answer to the {@link #request}. Tomorrow is believed, as another zone may have reached
   * it.
   */
  public static DailyRows of(MeasuredValue answer, LocalDate today) {
    NavigableMap<LocalDate, Long> byDay = new TreeMap<>();
    long undated = answer.leftOut();
    for (GroupValue part : answer.breakdown().kept()) {
      LocalDate day = LocalDate.parse(part.key());
      long rows = part.value().toDecimal().longValueExact();
      if (day.isAfter(today.plusDays(1)) || !day.isAfter(LocalDate.EPOCH)) {
        undated += rows;
      } else {
        byDay.put(day, rows);
      }
    }
    return new DailyRows(byDay, undated);
  }

  public long total() {
    return undated + sum(byDay);
  }

  /**
   * The total at the end of each of at most so many days, from the first of them that has rows.
   * Older and undated rows count from the start, so that the totals lead up to the real count.
   */
  public NavigableMap<LocalDate, Long> totalsThrough(LocalDate last, int days) {
    NavigableMap<LocalDate, Long> totals = new TreeMap<>();
    if (byDay.floorKey(last) == null) {
      return totals;
    }
    LocalDate earliest = last.minusDays(days - 1L);
    LocalDate first =
        byDay.subMap(earliest, true, last, true).keySet().stream().findFirst().orElse(earliest);
    long total = undated + sum(byDay.headMap(first, false));
    for (LocalDate day = first; !day.isAfter(last); day = day.plusDays(1)) {
      total += byDay.getOrDefault(day, 0L);
      totals.put(day, total);
    }
    return totals;
  }

  private static long sum(Map<LocalDate, Long> rows) {
    return rows.values().stream().mapToLong(Long::longValue).sum();
  }
}
