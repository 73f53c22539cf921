package io.plimsoll.datastores.aggregates.timeline;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.datastores.aggregates.freshness.FreshnessColumn;
import io.plimsoll.datastores.aggregates.freshness.FreshnessQuery;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TimeValues;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one pass that counts a table's rows by day and hour. The engine first counts them by granule,
 * with no zone, so that it works out an offset for each granule and not for each row.
 */
record TimelineQuery(SqlSession session, RowSource source, ZoneId zone, Instant takenAt) {
  private static final long DAY = Duration.ofDays(1).toMillis();

  /** The days beyond make one group. */
  private static final int DAYS_AHEAD = 400;

  private static final String GRANULES =
      """
      SELECT kind, ahead, load_kind, g, %7$s(*) AS n, max(millis) AS latest, min(loaded) AS loaded
      FROM (
      SELECT time_kind AS kind, time_millis AS millis, floor(time_millis / %1$s.0) AS g,
        CASE WHEN time_millis > CASE WHEN time_kind = %2$s THEN %3$s ELSE %4$s END
          THEN 1 ELSE 0 END AS ahead,
        %5$s
      FROM (
      %6$s
      ) AS times) AS placed GROUP BY kind, ahead, load_kind, g\
      """;

  /** A bucket's number only keeps it apart. Its latest time tells its day and its hour. */
  private static final String BUCKETS =
      """
      SELECT kind, ahead, load_kind, sum(n), max(wall_clock), min(loaded) FROM (
      SELECT kind, ahead, load_kind, n, wall_clock, loaded,
        CASE WHEN wall_clock < 86400000 THEN 0 WHEN wall_clock >= %1$s THEN -1
          WHEN wall_clock >= %2$s AND wall_clock < %3$s THEN floor(wall_clock / 3600000.0)
          ELSE floor(wall_clock / 86400000.0) END AS bucket
      FROM (
      SELECT kind, ahead, load_kind, n, loaded,
        latest + 60000 * CASE WHEN kind = %4$s THEN %5$s ELSE 0 END AS wall_clock
      FROM (
      %6$s
      ) AS granules) AS zoned) AS buckets GROUP BY kind, ahead, load_kind, bucket\
      """;

  LocalDate today() {
    return LocalDate.ofInstant(takenAt, zone);
  }

  /**
   * Reads all rows.
   *
   * @param takesNumbers whether digits in a time column of text may be times
   */
  TimeCounts run(
      SourceColumn time, boolean takesNumbers, @Nullable SourceColumn load, RowParts parts)
      throws SQLException {
    String sql = sql(new TimeValues(time, "time", takesNumbers), load);
    // The statement holds the time of the reading, which matters only to rows that are ahead of it.
    List<?> key = Arrays.asList(source.sql(), time, takesNumbers, load, zone);
    List<PartCounts> counts =
        parts.count(
            time,
            takesNumbers,
            load,
            () ->
                new PartCounts(
                    session.reusableRows(key, sql, this::bucket, it -> !it.ahead()), today()));
    return new TimeCounts(
        time, load, today(), counts.stream().flatMap(it -> it.buckets().stream()).toList(), sql);
  }

  private String sql(TimeValues time, @Nullable SourceColumn load) {
    boolean loadIsApart = load != null && !load.equals(time.column());
    List<TimeValues> columns =
        load != null && loadIsApart
            ? List.of(time, new TimeValues(load, "loaded", /* takesNumbers= */ true))
            : List.of(time);
    String loaded =
        load == null
            ? "0 AS load_kind, 0 AS loaded"
            : "%1$s_kind AS load_kind, CASE WHEN %1$s_millis >= %2$s THEN %1$s_millis END AS loaded"
                .formatted(loadIsApart ? "loaded" : "time", DAY);
    ZoneOffsets offsets = new ZoneOffsets(zone, takenAt.plus(Duration.ofDays(3)));
    FreshnessQuery limits = new FreshnessColumn(time.column(), zone, takenAt).query();
    String granules =
        GRANULES.formatted(
            offsets.granuleMillis(),
            TimeValues.INSTANT,
            limits.limit().toEpochMilli(),
            limits.localLimit().toInstant(UTC).toEpochMilli(),
            loaded,
            values(columns),
            session.syntax().count());
    long today = today().toEpochDay();
    return BUCKETS.formatted(
        (today + DAYS_AHEAD) * DAY,
        (today - Timeline.HOURLY_DAYS) * DAY,
        (today + 2) * DAY,
        TimeValues.INSTANT,
        offsets.minutesAt("g"),
        granules);
  }

  /** The fence keeps each text from being parsed many times. */
  private String values(List<TimeValues> columns) {
    SqlSyntax syntax = session.syntax();
    List<List<String>> steps = columns.stream().map(column -> column.steps(syntax)).toList();
    String fence =
        columns.stream().anyMatch(TimeValues::isText) ? " " + syntax.optimizationFence() : "";
    String sql = "SELECT %s FROM %s".formatted(step(steps, 0), source.sql());
    for (int place = 1; !step(steps, place).isEmpty(); place++) {
      sql =
          "SELECT step%1$s.*, %2$s FROM (\n%3$s%4$s\n) AS step%1$s"
              .formatted(place, step(steps, place), sql, fence);
    }
    return sql;
  }

  private static String step(List<List<String>> steps, int place) {
    return steps.stream()
        .flatMap(each -> each.stream().skip(place).limit(1))
        .collect(joining(", "));
  }

  private TimeCounts.Bucket bucket(ResultSet row) throws SQLException {
    int loadKind = row.getInt(3);
    Instant latest = time(row, 5);
    Instant loaded = time(row, 6);
    return new TimeCounts.Bucket(
        row.getLong(4),
        row.getInt(1) == TimeValues.NOT_A_TIME,
        latest == null ? null : LocalDateTime.ofInstant(latest, UTC),
        row.getInt(2) == 1,
        loadKind == TimeValues.NOT_A_TIME,
        loaded == null || !loaded.isAfter(Instant.EPOCH)
            ? null
            : LocalDateTime.ofInstant(loaded, loadKind == TimeValues.INSTANT ? zone : UTC));
  }

  private static @Nullable Instant time(ResultSet row, int column) throws SQLException {
    double millis = row.getDouble(column);
    return row.wasNull() || !Double.isFinite(millis) ? null : Instant.ofEpochMilli((long) millis);
  }
}
