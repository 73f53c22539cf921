package io.plimsoll.datastores.aggregates.timeline;

import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.datastores.aggregates.metrics.BoundSeries;
import io.plimsoll.datastores.sql.Feature;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TimeValues;
import io.plimsoll.datastores.sql.TypeFamily;
import io.plimsoll.datastores.sql.TypeProblem;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a source's timeline, by the column that is known or by the one that it finds. */
public final class TimelineReader {
  private static final String NEED =
      "times must be timestamps, dates, text such as 2026-03-04T06:00:00Z, or numbers such as"
          + " 1772604000 or 20260304";

  private final SqlSession session;
  private final RowSource source;
  private final TimelineRequest request;
  private final Instant takenAt;
  private final TimelineQuery query;
  private final boolean loadIsNamed;
  private final RowParts parts;

  /** The source must have all its columns, if the request {@link #needsColumns}. */
  public TimelineReader(
      SqlSession session, RowSource source, TimelineRequest request, ZoneId zone, Instant takenAt) {
    this(session, source, request, zone, takenAt, RowParts.WHOLE);
  }

  public TimelineReader(
      SqlSession session,
      RowSource source,
      TimelineRequest request,
      ZoneId zone,
      Instant takenAt,
      RowParts parts) {
    this.parts = parts;
    this.session = session;
    this.source = source;
    this.request = request;
    this.takenAt = takenAt;
    query = new TimelineQuery(session, source, zone, takenAt);
    loadIsNamed = request.loadColumn() != null && !request.loadColumn().isEmpty();
  }

  public static boolean needsColumns(TimelineRequest request) {
    return request.searches() || request.timeColumn() != null;
  }

  /**
   * Throws only if the source cannot be read at all.
   *
   * @param preferred a column that a search takes before any other, if it can be used
   */
  public TimelineResult read(@Nullable SourceColumn preferred) throws SQLException {
    try {
      Timeline timeline = needsColumns(request) ? byColumn(preferred) : count(null);
      MeasuredValue rows =
          MeasuredValue.rowCount(timeline.total(), ValueSource.EXACT)
              .with(new SqlEvidence(timeline.sql(), null));
      return new TimelineResult(Reading.of(takenAt, List.of(rows)), timeline, null);
    } catch (SeriesException e) {
      // If this fails too, the trouble was never the column's.
      session.execute("SELECT 1 FROM " + source.sql() + " " + session.syntax().limit(1));
      return problem(e.getMessage());
    } catch (TimedOutException e) {
      if (e.isBehindLock()) {
        throw e;
      }
      return problem("The rows could not be counted. " + e.getMessage());
    }
  }

  private Timeline byColumn(@Nullable SourceColumn preferred) throws SQLException {
    SourceColumn load = loadColumn();
    String known = request.timeColumn();
    TimeCounts counts = null;
    if (known != null) {
      try {
        counts = byKnownColumn(find(known), load);
      } catch (SeriesException unusable) {
        if (!request.searches()) {
          throw unusable;
        }
      }
    }
    return counts == null ? search(preferred, load) : timelineOf(counts, load);
  }

  private TimeCounts byKnownColumn(SourceColumn column, @Nullable SourceColumn load)
      throws SQLException {
    TimeCounts counts = pass(column, /* takesNumbers= */ true, load);
    if (!counts.holdsTimes()) {
      throw holdsNoTimes(column);
    }
    return counts;
  }

  private Timeline search(@Nullable SourceColumn preferred, @Nullable SourceColumn load)
      throws SQLException {
    TimeColumnSearch search =
        new TimeColumnSearch(column -> pass(column, Candidates.isLikely(column), load));
    Optional<TimeCounts> found = preferred == null ? Optional.empty() : search.read(preferred);
    if (found.isEmpty()) {
      parts.showSample();
      found = search.choose(Candidates.forTime(session, source));
    }
    if (found.isPresent()) {
      return timelineOf(found.get(), load);
    }
    String whyNone = inDoubt().orElse(search.whyNone());
    Optional<TimeCounts> any = search.lastRead();
    return any.isPresent()
        ? Timeline.ofTotal(any.get().total(), whyNone, any.get().sql())
        : count(whyNone);
  }

  /** A clause for the first column whose dates could be read in two ways. */
  private Optional<String> inDoubt() {
    return source.columns().stream()
        .filter(it -> it.problem().doubt() == TypeProblem.Doubt.DATE_ORDER)
        .findFirst()
        .map(
            it ->
                "the dates of %s could have the day or the month first, so give file_format a time_format"
                    .formatted(Text.quoted(it.name())));
  }

  private Timeline timelineOf(TimeCounts counts, @Nullable SourceColumn load) {
    if (load != null && loadIsNamed && !counts.holdsLoadTimes()) {
      throw holdsNoTimes(load);
    }
    return counts.timeline(request.days(), loadIsNamed);
  }

  /** A load column that nobody named is left out if the statement fails with it. */
  private TimeCounts pass(SourceColumn column, boolean takesNumbers, @Nullable SourceColumn load)
      throws SQLException {
    session.require(Feature.TIMELINES);
    session.require(Feature.ofTimesIn(column));
    try {
      if (load != null) {
        session.require(Feature.ofTimesIn(load));
      }
    } catch (SeriesException failed) {
      if (loadIsNamed) {
        throw failed;
      }
      return pass(column, takesNumbers, null);
    }
    try {
      return query.run(column, takesNumbers, load, parts);
    } catch (SQLException e) {
      String explanation =
          session.isOutOfMemory(e)
              ? "It needs more memory than the datastore has."
              : session.explainIfRecoverable(e).orElseThrow(() -> e);
      if (load != null && !loadIsNamed && !load.equals(column)) {
        return pass(column, takesNumbers, null);
      }
      throw SeriesException.of(
          "The rows could not be counted by %s. %s"
              .formatted(Text.quoted(column.name()), explanation));
    }
  }

  private @Nullable SourceColumn loadColumn() {
    String name = request.loadColumn();
    if (name == null) {
      return Candidates.forLoad(source).orElse(null);
    }
    SourceColumn column = name.isEmpty() ? null : find(name);
    if (column != null && column.family() == TypeFamily.DATE) {
      throw SeriesException.wrongType(column, "a load time needs a time of day");
    }
    return column;
  }

  private SourceColumn find(String name) {
    SourceColumn column = BoundSeries.find(List.of(name), source, Gap.FIELDS).get(0);
    if (!TimeValues.canRead(column)) {
      throw SeriesException.wrongType(column, NEED);
    }
    return column;
  }

  private static SeriesException holdsNoTimes(SourceColumn column) {
    return SeriesException.noTimes(
        column,
        (column.family() == TypeFamily.TEXT
                ? "holds text that is not an ISO 8601 time: "
                : "holds numbers that are not times: ")
            + NEED);
  }

  private Timeline count(@Nullable String whyNoColumn) throws SQLException {
    String sql = "SELECT %s(*) FROM %s".formatted(session.syntax().count(), source.sql());
    OptionalLong known = parts.total();
    long total = known.isPresent() ? known.getAsLong() : session.row(sql, row -> row.getLong(1));
    return Timeline.ofTotal(total, whyNoColumn, sql);
  }

  private TimelineResult problem(@Nullable String sentence) {
    return new TimelineResult(Reading.of(takenAt, List.of()), null, sentence);
  }
}
