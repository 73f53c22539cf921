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
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private final ReadingRequest readingRequest;
  private final ConditionSql conditions;
  private final QueryValidator validator;
  private final FreshnessReader freshnessReader;
  private final ReadingBuilder results = new ReadingBuilder();
  private final PerSeriesRunner perSeries;
  private final ZoneId zone;
  private final Instant takenAt;

  /** How a statement for several series ended. */
  private enum Result {
    ANSWERED,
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
      ReadingRequest readingRequest,
      Instant takenAt) {
    this.session = session;
    this.source = source;
    this.readingRequest = readingRequest;
    this.takenAt = takenAt;
    syntax = session.syntax();
    zone = target.timeZone();
    conditions =
        new ConditionSql(session, source, guard, readingRequest.businessDateAt(takenAt, zone));
    validator = new QueryValidator(session, source, conditions);
    perSeries = new PerSeriesRunner(validator, results);
    freshnessReader = new FreshnessReader(session, source, target, takenAt);
  }

  /** The names that the source must have among its fields, if it has such columns. */
  public static Set<String> columnsFor(ReadTarget target, ReadingRequest readingRequest) {
    Set<String> names = new LinkedHashSet<>();
    for (Series series : readingRequest.series()) {
      names.addAll(series.fields());
      names.addAll(series.groupBy());
      if (series.equals(Series.STALENESS) && target.freshnessColumn() != null) {
        names.add(target.freshnessColumn());
      }
    }
    return names;
  }

  /** Counts exactly, whatever the target says. */
  public Reading measure() throws SQLException {
    List<BoundSeries> bindings = bind();
    List<BoundSeries> plain =
        bindings.stream().filter(binding -> !binding.series().hasParts()).toList();
    List<BoundSeries> shared =
        plain.stream().filter(binding -> !Subqueries.inEither(binding.series())).toList();
    if (readingRequest.series().contains(Series.STALENESS)) {
      withStaleness(shared);
    } else {
      together(shared, null);
    }
    withSubqueries(plain);
    for (BoundSeries binding : bindings) {
      if (binding.series().hasParts()) {
        perSeries.run(binding.series(), () -> inParts(binding));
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
    for (BoundSeries binding : withValidSql(bind())) {
      perSeries.run(binding.series(), () -> validator.requireComputable(binding));
    }
    if (readingRequest.series().contains(Series.STALENESS)) {
      results.attempt(Series.STALENESS, freshnessReader::column);
    }
    return results.at(takenAt);
  }

  private List<BoundSeries> bind() throws SQLException {
    List<BoundSeries> bindings = new ArrayList<>();
    for (SeriesRequest seriesRequest : readingRequest.without(Series.STALENESS).seriesRequests()) {
      perSeries.run(
          seriesRequest.series(),
          () -> {
            BoundSeries binding = BoundSeries.of(seriesRequest, source, conditions);
            if (binding.metric() != Metric.SEGMENT_SIZE) {
              // What has no formula is refused now, while it concerns one series.
              var unused = MetricSql.of(binding, null, syntax);
            }
            bindings.add(binding);
          });
    }
    return bindings;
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
      } else if (column.field().family() != SourceColumn.Family.TEXT
          && plain.stream().anyMatch(binding -> binding.filter() == null)) {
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
    for (BoundSeries binding : plain) {
      if (Subqueries.inCondition(binding.series())) {
        perSeries.run(binding.series(), () -> matchesApart(binding));
      } else if (Subqueries.inFilter(binding.series())) {
        byFilter
            .computeIfAbsent(requireNonNull(binding.filter()), it -> new ArrayList<>())
            .add(binding);
      }
    }
    for (List<BoundSeries> alike : byFilter.values()) {
      together(alike, null);
    }
  }

  private void matchesApart(BoundSeries binding) throws SQLException {
    MetricSql formula = MetricSql.ofMatchesCountedApart(binding, source, syntax);
    try {
      new SharedStatement(binding, formula, source, syntax).run(session, results);
    } catch (SQLException e) {
      var unused = explain(e);
      // In a WHERE, the engine may have tried the condition on a row that the filter excludes.
      alone(binding);
    }
  }

  private void together(List<BoundSeries> plain, @Nullable FreshnessColumn freshness)
      throws SQLException {
    if (plain.size() <= 1 && freshness == null) {
      eachAlone(plain);
      return;
    }
    Result result = tryShared(plain, freshness);
    if (result == Result.ANSWERED) {
      return;
    }
    if (freshness != null) {
      stalenessAlone();
    }
    validator.requireReadable();
    // First, so that a container which cannot be counted is not asked for anything else.
    eachAlone(plain.stream().filter(AggregateReader::countsAll).toList());
    apart(result, withValidSql(plain.stream().filter(binding -> !countsAll(binding)).toList()));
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
    if (result != Result.ANSWERED) {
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
      return Result.ANSWERED;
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
    for (BoundSeries binding : plain) {
      perSeries.run(binding.series(), () -> alone(binding));
    }
  }

  private void alone(BoundSeries binding) throws SQLException {
    try {
      new SharedStatement(List.of(binding), null, source, syntax).run(session, results);
    } catch (SQLException e) {
      throw asSeriesFailure(binding, e);
    }
  }

  private void inParts(BoundSeries binding) throws SQLException {
    try {
      results.add(
          binding.metric() == Metric.SEGMENT_SIZE
              ? new SegmentQuery(binding, source, syntax, zone, takenAt).measure(session)
              : new GroupQuery(binding, source, syntax).measure(session));
    } catch (SQLException e) {
      throw asSeriesFailure(binding, e);
    }
  }

  private List<BoundSeries> withValidSql(List<BoundSeries> bindings) throws SQLException {
    List<BoundSeries> accepted = new ArrayList<>();
    for (BoundSeries binding : bindings) {
      perSeries.run(
          binding.series(),
          () -> {
            validator.requireValidSql(binding);
            accepted.add(binding);
          });
    }
    return accepted;
  }

  private SeriesException asSeriesFailure(BoundSeries binding, SQLException failure)
      throws SQLException {
    if (countsAll(binding)) {
      throw failure;
    }
    String explanation = explain(failure);
    validator.requireValidSql(binding);
    return SeriesException.failed(binding.series(), explanation);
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

  private static boolean countsAll(BoundSeries binding) {
    return binding.series().equals(Series.ROW_COUNT);
  }
}
