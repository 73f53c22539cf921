package io.plimsoll.datastores.aggregates.segments;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.aggregates.freshness.FreshnessColumn;
import io.plimsoll.datastores.aggregates.freshness.FreshnessQuery;
import io.plimsoll.datastores.aggregates.metrics.BoundSeries;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TimeValues;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows of each time segment. The engine counts them by granule, with no zone, as engines
 * disagree on zones or know none; the granules are put into segments here.
 */
public final class SegmentQuery {
  private static final int MAX_GRANULES = 1_000_000;

  /** A time outside these years is a stand-in for none, like infinity. */
  private static final LocalDateTime FIRST = LocalDate.of(1, 1, 1).atStartOfDay();

  private static final LocalDateTime END = LocalDate.of(10_000, 1, 1).atStartOfDay();

  private static final String GRANULES =
      """
      SELECT kind, granule, %s(*) FROM (
      SELECT %s AS kind, floor(%s / %s.0) AS granule FROM %s
      ) AS granules GROUP BY kind, granule %s\
      """;

  /** How a granule's number is to be read. */
  private static final int INSTANT = 0;

  private static final int LOCAL_TIME = 1;
  private static final int DATE = 2;
  private static final int NOT_A_TIME = 3;

  private static final String KIND_OF_TEXT =
      """
      CASE WHEN with_zone IS NOT NULL OR written IS NULL THEN %s WHEN without_zone IS NULL THEN %s
        WHEN written LIKE '____-__-__' THEN %s ELSE %s END\
      """
          .formatted(INSTANT, NOT_A_TIME, DATE, LOCAL_TIME);

  private final BoundSeries bound;
  private final RowSource source;
  private final SqlSyntax syntax;
  private final Segments segments;
  private final ZoneId zone;
  private final Instant takenAt;
  private final SegmentCalendar calendar;
  private final long granularityMillis;

  /** The start of the first segment that is judged; null for all. */
  private final @Nullable Instant from;

  private final TreeMap<Instant, Long> sizes = new TreeMap<>();
  private long timeless;

  public SegmentQuery(
      BoundSeries bound, RowSource source, SqlSyntax syntax, ZoneId zone, Instant takenAt) {
    this.bound = bound;
    this.source = source;
    this.syntax = syntax;
    this.zone = zone;
    this.takenAt = takenAt;
    segments = requireNonNull(bound.series().segments());
    calendar =
        new SegmentCalendar(segments.interval(), requireNonNullElse(segments.timeZone(), zone));
    granularityMillis = TimeGranularity.length(bound.field().family(), zone, calendar).toMillis();
    Duration lookback = segments.lookback();
    from =
        lookback == null
                || lookback.compareTo(Duration.between(FIRST.plusYears(2).toInstant(UTC), takenAt))
                    > 0
            ? null
            : calendar.startOf(takenAt.minus(lookback));
  }

  public MeasuredValue measure(SqlSession session) throws SQLException {
    String sql =
        switch (bound.field().family()) {
          case TEXT -> ofText();
          case NUMBER -> ofNumbers();
          default -> ofTimes();
        };
    try {
      if (session.rows(sql, this::add).size() > MAX_GRANULES) {
        throw SeriesException.of(
            "The times of %s are spread too widely to be cut into segments. Set a lookback or a filter."
                .formatted(Text.quoted(bound.field().name())));
      }
    } catch (SQLException e) {
      if (!FreshnessColumn.isNotATime(bound.field(), e)) {
        throw e;
      }
      if (bound.filter() != null) {
        // A cast in the filter fails in the same way, and then this does too.
        session.execute("SELECT %s(*) FROM %s".formatted(syntax.count(), bound.rowsOf(source)));
      }
      throw notATime();
    }
    boolean followsOthers =
        from != null && segments.reportMissing() && hasRowsBefore(from, session);
    SegmentSizes judged =
        new SegmentSizes(
            calendar,
            segments,
            takenAt,
            from == null ? sizes : sizes.tailMap(from),
            followsOthers ? from : null);
    List<GroupValue> kept =
        bound.seriesRequest().keepsGroups() ? newest() : judged.last(Breakdown.MAX_CHARTED);
    return MeasuredValue.of(bound.series(), Ratio.of(judged.total()), ValueSource.EXACT)
        .leavingOut(timeless)
        .with(
            new Breakdown(
                bound.seriesRequest().limits().stream().map(judged::tally).toList(), kept))
        .with(new SqlEvidence(sql, null));
  }

  /**
   * With a lookback it tests the bare column, so that an index or partitions can spare the rest.
   */
  private String ofTimes() {
    SourceColumn field = bound.field();
    String rows =
        from == null
            ? bound.rowsOf(source)
            : bound.rowsOf(
                source,
                "(%1$s >= %2$s OR %1$s IS NULL OR %1$s < %3$s)"
                    .formatted(field.sql(), wellBefore(from), literal(FIRST)));
    int kind =
        switch (field.family()) {
          case INSTANT -> INSTANT;
          case DATE -> DATE;
          default -> LOCAL_TIME;
        };
    return granules(Integer.toString(kind), syntax.epochMillis(field.sql()), rows);
  }

  /**
   * The rows of the other segments, which are too old or over two days ahead, count as having no
   * time.
   */
  private List<GroupValue> newest() {
    Instant horizon = takenAt.plus(Duration.ofDays(2));
    List<GroupValue> kept = new ArrayList<>();
    for (Map.Entry<Instant, Long> segment : sizes.descendingMap().entrySet()) {
      if (kept.size() < Breakdown.MAX_KEPT && segment.getKey().isBefore(horizon)) {
        kept.add(new GroupValue(calendar.keyOf(segment.getKey()), Ratio.of(segment.getValue())));
      } else {
        timeless += segment.getValue();
      }
    }
    return kept;
  }

  private String ofText() {
    return granules(
        KIND_OF_TEXT,
        "coalesce(%s, %s)"
            .formatted(syntax.epochMillis("with_zone"), syntax.epochMillis("without_zone")),
        "(" + FreshnessQuery.parsed(bound.field(), bound.rowsOf(source), syntax) + ") AS times");
  }

  /** A number with no zone is a date, such as 20260304. */
  private String ofNumbers() {
    return granules(
        "CASE time_kind WHEN %s THEN %s WHEN %s THEN %s ELSE %s END"
            .formatted(TimeValues.INSTANT, INSTANT, TimeValues.LOCAL_TIME, DATE, NOT_A_TIME),
        "time_millis",
        new TimeValues(bound.field(), "time", /* takesNumbers= */ true)
            .over(bound.rowsOf(source), syntax));
  }

  private String granules(String kind, String millis, String rows) {
    return GRANULES.formatted(
        syntax.count(), kind, millis, granularityMillis, rows, syntax.limit(MAX_GRANULES + 1));
  }

  private boolean hasRowsBefore(Instant start, SqlSession session) throws SQLException {
    if (!sizes.headMap(start).isEmpty()
        || bound.field().family() == TypeFamily.TEXT
        || bound.field().family() == TypeFamily.NUMBER) {
      return !sizes.headMap(start).isEmpty();
    }
    String older =
        "%1$s < %2$s AND %1$s >= %3$s"
            .formatted(bound.field().sql(), wellBefore(start), literal(FIRST));
    return !session
        .rows("SELECT 1 FROM " + bound.rowsOf(source, older) + " " + syntax.limit(1), row -> true)
        .isEmpty();
  }

  /** Earlier by more than any zone can shift a time. */
  private String wellBefore(Instant start) {
    return literal(LocalDateTime.ofInstant(start, UTC).minusDays(1).truncatedTo(ChronoUnit.DAYS));
  }

  private String literal(LocalDateTime time) {
    return bound.field().family() == TypeFamily.INSTANT
        ? syntax.instant(time.toInstant(UTC))
        : syntax.localTime(time);
  }

  private boolean add(ResultSet row) throws SQLException {
    int kind = row.getInt(1);
    if (kind == NOT_A_TIME) {
      throw notATime();
    }
    double seconds = row.getDouble(2) * (granularityMillis / 1000.0);
    if (row.wasNull() || seconds < FIRST.toEpochSecond(UTC) || seconds >= END.toEpochSecond(UTC)) {
      timeless += row.getLong(3);
      return false;
    }
    // A date is that day in any calendar, so it is not moved from one zone to another.
    ZoneId readIn =
        switch (kind) {
          case INSTANT -> UTC;
          case DATE -> calendar.zone();
          default -> zone;
        };
    Instant time = LocalDateTime.ofEpochSecond((long) seconds, 0, UTC).atZone(readIn).toInstant();
    sizes.merge(calendar.startOf(time), row.getLong(3), Long::sum);
    return true;
  }

  private SeriesException notATime() {
    String holds =
        bound.field().family() == TypeFamily.TEXT
            ? "holds text that is not an ISO 8601 time: "
            : "holds numbers that are not times: ";
    return SeriesException.noTimes(bound.field(), holds + BoundSeries.SEGMENTS_NEED);
  }
}
