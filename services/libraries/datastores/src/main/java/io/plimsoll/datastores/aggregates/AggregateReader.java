package io.plimsoll.datastores.aggregates;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.aggregates.freshness.FreshnessColumn;
import io.plimsoll.datastores.aggregates.freshness.FreshnessReader;
import io.plimsoll.datastores.aggregates.metrics.BoundSeries;
import io.plimsoll.datastores.aggregates.metrics.ConditionSql;
import io.plimsoll.datastores.aggregates.metrics.MetricSql;
import io.plimsoll.datastores.aggregates.metrics.Subqueries;
import io.plimsoll.datastores.aggregates.segments.SegmentQuery;
import io.plimsoll.datastores.sql.ConditionGuard;
import io.plimsoll.datastores.sql.Feature;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes one reading of a source. Its plain aggregates share one statement, but for those with a
 * subquery; if that fails on a check's SQL or runs out of time, they are run apart until each
 * failure has its own series.
 */
public final class AggregateReader {
  private final SqlSession session;
  private final SqlSyntax syntax;
  private final RowSource source;
  private final ReadingRequest request;
  private final ConditionSql conditions;
  private final QueryValidator validator;
  private final FreshnessReader freshnessReader;
  private final ReadingBuilder results = new ReadingBuilder();
  private final PerSeriesRunner perSeries;
  private final ZoneId zone;
  private final Instant takenAt;

  /** How a statement for several series ended. */
  private enum Result {
    SUCCEEDED,
    FAILED,
    TIMED_OUT
  }

  /** Either {@link #measure} or {@link #validate}. */
  public interface Work {
    Reading on(AggregateReader aggregates) throws SQLException;
  }

  /** The reading request may ask for anything but the container's size. */
  public AggregateReader(
      SqlSession session,
      RowSource source,
      ConditionGuard guard,
      ReadTarget target,
      ReadingRequest request,
      Instant takenAt) {
    this.session = session;
    this.source = source;
    this.request = request;
    this.takenAt = takenAt;
    syntax = session.syntax();
    zone = target.timeZone();
    conditions = new ConditionSql(session, source, guard, request.businessDateAt(takenAt, zone));
    validator = new QueryValidator(session, source, conditions);
    perSeries = new PerSeriesRunner(validator, results);
    freshnessReader = new FreshnessReader(session, source, target, takenAt);
  }

  /** Counts exactly, whatever the target says. */
  public Reading measure() throws SQLException {
    List<BoundSeries> allBound = bind();
    List<BoundSeries> plain =
        allBound.stream().filter(bound -> !bound.series().hasParts()).toList();
    List<BoundSeries> shared =
        plain.stream().filter(bound -> !Subqueries.inEither(bound.series())).toList();
    if (session.reusesAnswers()) {
      reusableApart(shared);
    } else if (request.series().contains(Series.STALENESS)) {
      withStaleness(shared);
    } else {
      together(shared, null);
    }
    withSubqueries(plain);
    for (BoundSeries bound : allBound) {
      if (bound.series().hasParts()) {
        perSeries.run(bound.series(), () -> inParts(bound));
      }
    }
    Reading reading = results.at(takenAt);
    if (reading.values().isEmpty()
        && reading.gaps().stream().allMatch(gap -> gap.kind() == Gap.Kind.ERROR)) {
      // If this fails too, the trouble was never the checks'.
      validator.requireResponsive();
    }
    return reading;
  }

  /** Reads no rows, and gives a gap to each series that is sure to have one. */
  public Reading validate() throws SQLException {
    validator.requireReadable();
    for (BoundSeries bound : withValidSql(bind())) {
      perSeries.run(bound.series(), () -> validator.requireComputable(bound));
    }
    if (request.series().contains(Series.STALENESS)) {
      results.attempt(Series.STALENESS, freshnessReader::column);
    }
    return results.at(takenAt);
  }

  private List<BoundSeries> bind() throws SQLException {
    List<BoundSeries> allBound = new ArrayList<>();
    for (SeriesRequest seriesRequest : request.without(Series.STALENESS).seriesRequests()) {
      perSeries.run(
          seriesRequest.series(),
          () -> {
            BoundSeries bound = BoundSeries.of(seriesRequest, source, conditions);
            if (bound.metric() != Metric.SEGMENT_SIZE) {
              // What has no formula is refused now, while it concerns one series.
              var unused = MetricSql.of(bound, null, syntax);
            }
            for (Feature feature : bound.features()) {
              session.require(feature);
            }
            allBound.add(bound);
          });
    }
    return allBound;
  }

  /** A statement can be reused only if it holds neither people's SQL nor the time. */
  private void reusableApart(List<BoundSeries> plain) throws SQLException {
    together(plain.stream().filter(bound -> bound.series().userSql().isEmpty()).toList(), null);
    together(plain.stream().filter(bound -> !bound.series().userSql().isEmpty()).toList(), null);
    if (request.series().contains(Series.STALENESS)) {
      stalenessAlone();
    }
  }

  /** The column joins a pass over all rows. It never widens one that filters would narrow. */
  private void withStaleness(List<BoundSeries> plain) throws SQLException {
    boolean onlyCounts = plain.size() == 1 && countsAll(plain.get(0));
    try {
      FreshnessColumn column = freshnessReader.column();
      if (onlyCounts) {
        if (tryStalenessWithCount()) {
          return;
        }
      } else if (column.field().family() != TypeFamily.TEXT
          && column.field().family() != TypeFamily.NUMBER
          && plain.stream().anyMatch(bound -> bound.filter() == null)) {
        together(plain, column);
        return;
      }
      stalenessAlone();
    } catch (SeriesException refusal) {
      results.add(refusal.gapOf(Series.STALENESS));
    }
    together(plain, null);
  }

  private boolean tryStalenessWithCount() throws SQLException {
    try {
      results.add(freshnessReader.measure(/* counts= */ true));
      return true;
    } catch (TimedOutException e) {
      if (e.isBehindLock()) {
        throw e;
      }
      return false;
    }
  }

  private void stalenessAlone() throws SQLException {
    perSeries.run(
        Series.STALENESS, () -> results.add(freshnessReader.measure(/* counts= */ false)));
  }

  /** Series share a statement only if the same filter can be its whole WHERE. */
  private void withSubqueries(List<BoundSeries> plain) throws SQLException {
    Map<String, List<BoundSeries>> byFilter = new LinkedHashMap<>();
    for (BoundSeries bound : plain) {
      if (Subqueries.inCondition(bound.series())) {
        perSeries.run(bound.series(), () -> matchesApart(bound));
      } else if (Subqueries.inFilter(bound.series())) {
        byFilter
            .computeIfAbsent(requireNonNull(bound.filter()), it -> new ArrayList<>())
            .add(bound);
      }
    }
    for (List<BoundSeries> alike : byFilter.values()) {
      together(alike, null);
    }
  }

  private void matchesApart(BoundSeries bound) throws SQLException {
    MetricSql formula = MetricSql.ofMatchesCountedApart(bound, source, syntax);
    try {
      new SharedStatement(bound, formula, source, syntax).run(session, results);
    } catch (SQLException e) {
      var unused = explain(e);
      // In a WHERE, the engine may have tried the condition on a row that the filter excludes.
      alone(bound);
    }
  }

  private void together(List<BoundSeries> plain, @Nullable FreshnessColumn freshness)
      throws SQLException {
    if (plain.size() <= 1 && freshness == null) {
      eachAlone(plain);
      return;
    }
    Result result = tryShared(plain, freshness);
    if (result == Result.SUCCEEDED) {
      return;
    }
    if (freshness != null) {
      stalenessAlone();
    }
    validator.requireReadable();
    // First, so that a container which cannot be counted is not asked for anything else.
    eachAlone(plain.stream().filter(AggregateReader::countsAll).toList());
    apart(result, withValidSql(plain.stream().filter(bound -> !countsAll(bound)).toList()));
  }

  /**
   * One bad check among a thousand takes twenty statements to find in halves, not a thousand. A
   * slow one would run out of time in ten of those, so after a timeout each is run alone.
   */
  private void apart(Result failure, List<BoundSeries> plain) throws SQLException {
    if (failure == Result.TIMED_OUT || plain.size() <= 1) {
      eachAlone(plain);
      return;
    }
    Result result = tryShared(plain, null);
    if (result != Result.SUCCEEDED) {
      apart(result, plain.subList(0, plain.size() / 2));
      apart(result, plain.subList(plain.size() / 2, plain.size()));
    }
  }

  private Result tryShared(List<BoundSeries> plain, @Nullable FreshnessColumn freshness)
      throws SQLException {
    SharedStatement statement = new SharedStatement(plain, freshness, source, syntax);
    if (!statement.fits()) {
      return Result.FAILED;
    }
    try {
      statement.run(session, results);
      return Result.SUCCEEDED;
    } catch (TimedOutException e) {
      if (e.isBehindLock() && !Subqueries.inFilter(plain.get(0).series())) {
        throw e;
      }
      return Result.TIMED_OUT;
    } catch (SQLException e) {
      var unused = explain(e);
      return Result.FAILED;
    }
  }

  private void eachAlone(List<BoundSeries> plain) throws SQLException {
    for (BoundSeries bound : plain) {
      perSeries.run(bound.series(), () -> alone(bound));
    }
  }

  private void alone(BoundSeries bound) throws SQLException {
    try {
      new SharedStatement(List.of(bound), null, source, syntax).run(session, results);
    } catch (SQLException e) {
      throw asSeriesFailure(bound, e);
    }
  }

  private void inParts(BoundSeries bound) throws SQLException {
    try {
      results.add(
          bound.metric() == Metric.SEGMENT_SIZE
              ? new SegmentQuery(bound, source, syntax, zone, takenAt).measure(session)
              : new GroupQuery(bound, source, syntax).measure(session));
    } catch (SQLException e) {
      throw asSeriesFailure(bound, e);
    }
  }

  private List<BoundSeries> withValidSql(List<BoundSeries> allBound) throws SQLException {
    List<BoundSeries> accepted = new ArrayList<>();
    for (BoundSeries bound : allBound) {
      perSeries.run(
          bound.series(),
          () -> {
            validator.requireValidSql(bound);
            accepted.add(bound);
          });
    }
    return accepted;
  }

  private SeriesException asSeriesFailure(BoundSeries bound, SQLException failure)
      throws SQLException {
    if (countsAll(bound)) {
      throw failure;
    }
    String explanation = explain(failure);
    validator.requireValidSql(bound);
    return SeriesException.failed(bound.series(), explanation);
  }

  /**
   * Throws a failure that is no check's fault, such as a lost connection: nothing is run again
   * after that.
   */
  private String explain(SQLException failure) throws SQLException {
    return session.isOutOfMemory(failure)
        ? "It needs more memory than the datastore has. Narrow it with a filter."
        : session.explainIfRecoverable(failure).orElseThrow(() -> failure);
  }

  private static boolean countsAll(BoundSeries bound) {
    return bound.series().equals(Series.ROW_COUNT);
  }
}
