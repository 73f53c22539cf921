package io.plimsoll.catalog.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.auto.rhythm.RhythmFinder;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.topics.SummaryKey;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;

/** The SQL of daily summaries. */
public record SummaryRows(Handle handle) {
  /** One day of a series in the API. */
  public record DayView(
      LocalDate date,
      BigDecimal average,
      BigDecimal sum,
      long count,
      BigDecimal last,
      Instant lastAt,
      String source) {
    boolean isMeasured() {
      return source.equals(MEASURED);
    }
  }

  private static final String MEASURED = "measured";

  private static final RowMapper<DayView> DAY =
      (row, context) -> {
        BigDecimal sum = new BigDecimal(row.getString("total"));
        long count = row.getLong("readings");
        return new DayView(
            LocalDate.parse(row.getString("day")),
            Ratio.of(sum).dividedBy(Ratio.of(count)).toDecimal(),
            sum,
            count,
            new BigDecimal(row.getString("last_reading")),
            Instant.ofEpochMilli(row.getLong("last_at")),
            row.getString("source"));
      };

  public void save(long containerId, DaySummary summary) {
    handle.execute(
        """
        INSERT INTO daily_summaries (container_id, series, calendar, day, total, readings, last_reading, last_at, source)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (container_id, series, calendar, day) DO UPDATE
        SET total = excluded.total, readings = excluded.readings,
            last_reading = excluded.last_reading, last_at = excluded.last_at, source = excluded.source
        """,
        containerId,
        Keys.series(summary.series()),
        summary.day().calendar().label(),
        summary.day().date().toString(),
        summary.sum().toPlainString(),
        summary.count(),
        summary.last().toPlainString(),
        summary.lastAt().toEpochMilli(),
        summary.source() == null ? MEASURED : summary.source().label());
  }

  public void delete(long containerId, SummaryKey key) {
    handle.execute(
        "DELETE FROM daily_summaries WHERE container_id = ? AND series = ? AND calendar = ? AND day = ?",
        containerId,
        key.series(),
        key.day().calendar().label(),
        key.day().date().toString());
  }

  public List<DayView> oldestFirst(long containerId, Series series, Calendar calendar) {
    return handle
        .select(
            "SELECT * FROM daily_summaries WHERE container_id = ? AND series = ? AND calendar = ? ORDER BY day",
            containerId,
            keyOf(containerId, series),
            calendar.label())
        .map(DAY)
        .list();
  }

  /**
   * The key under which a series' days are found. Each edit of an {@code auto} check's properties
   * starts a series of its own, so of those this takes the one that reaches furthest, and among
   * equals the one that is asked for.
   */
  private String keyOf(long containerId, Series series) {
    String own = Keys.series(series);
    if (series.metric() != Metric.NEW_ROWS) {
      return own;
    }
    return handle
        .select(
            """
            SELECT series FROM daily_summaries WHERE container_id = ? AND series LIKE ?
            GROUP BY series ORDER BY max(day) DESC, series = ? DESC, series LIMIT 1
            """,
            containerId,
            Keys.series(Series.NEW_ROWS) + "%",
            own)
        .mapTo(String.class)
        .findOne()
        .orElse(own);
  }

  /** The days' last readings, as whole numbers. */
  public NavigableMap<LocalDate, Long> withUnknownDays(long containerId, List<DayView> days) {
    NavigableMap<LocalDate, Long> counts = new TreeMap<>();
    oldestFirst(containerId, TableReport.UNKNOWN_DAYS, Calendar.BUSINESS_DATE)
        .forEach(day -> counts.put(day.date(), RhythmFinder.UNKNOWN));
    days.forEach(day -> counts.put(day.date(), day.last().longValue()));
    return counts;
  }

  /** Several series' days, in both calendars. */
  public List<DaySummary> oldestFirst(StoredContainer container, Set<Series> series) {
    Map<String, Series> byKey = series.stream().collect(toMap(Keys::series, it -> it));
    return handle
        .createQuery(
            "SELECT * FROM daily_summaries WHERE container_id = :container AND series IN (<series>) ORDER BY day")
        .bind("container", container.id())
        .bindList("series", List.copyOf(byKey.keySet()))
        .map(
            (row, context) -> {
              DayView day = DAY.map(row, context);
              return new DaySummary(
                  container.name(),
                  requireNonNull(byKey.get(row.getString("series"))),
                  new Day(
                      Labelled.parse("calendar", row.getString("calendar"), Calendar.class),
                      day.date()),
                  day.sum(),
                  day.count(),
                  day.last(),
                  day.lastAt());
            })
        .list();
  }

  public Page<DayView> list(
      long containerId, Series series, Calendar calendar, Page.Request request) {
    return new PagedQuery("SELECT * FROM daily_summaries")
        .where("container_id", containerId)
        .where("series", keyOf(containerId, series))
        .where("calendar", calendar.label())
        .page(handle, "day DESC", request, DAY);
  }
}
