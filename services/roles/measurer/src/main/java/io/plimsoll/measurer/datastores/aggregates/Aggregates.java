package io.plimsoll.measurer.datastores.aggregates;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Question;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Survey;
import io.plimsoll.measurer.datastores.TimedOutException;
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
public final class Aggregates {
  private final Session session;
  private final Syntax syntax;
  private final Source source;
  private final Survey survey;
  private final Conditions conditions;
  private final Vetting vetting;
  private final Staleness staleness;
  private final Answers answers = new Answers();
  private final Attempts attempts;
  private final ZoneId zone;
  private final Instant takenAt;

  /** How a statement for several series ended. */
  private enum Result {
    ANSWERED,
    FAILED,
    TIMED_OUT
  }

  /** Either {@link #measure} or {@link #vet}. */
  public interface Work {
    Reading on(Aggregates aggregates) throws SQLException;
  }

  /** The survey may ask for anything but the container's size. */
  public Aggregates(
      Session session, Source source, Guard guard, Target target, Survey survey, Instant takenAt) {
    this.session = session;
    this.source = source;
    this.survey = survey;
    this.takenAt = takenAt;
    syntax = session.syntax();
    zone = target.timeZone();
    conditions = new Conditions(session, source, guard, survey.businessDateAt(takenAt, zone));
    vetting = new Vetting(session, source, conditions);
    attempts = new Attempts(vetting, answers);
    staleness = new Staleness(session, source, target, takenAt);
  }

  /** The names that the source must have among its fields, if it has such columns. */
  public static Set<String> columnsFor(Target target, Survey survey) {
    Set<String> names = new LinkedHashSet<>();
    for (Series series : survey.series()) {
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
    List<Binding> bindings = bind();
    List<Binding> plain =
        bindings.stream().filter(binding -> !binding.series().hasParts()).toList();
    List<Binding> shared =
        plain.stream().filter(binding -> !Subqueries.inEither(binding.series())).toList();
    if (survey.series().contains(Series.STALENESS)) {
      withStaleness(shared);
    } else {
      together(shared, null);
    }
    withSubqueries(plain);
    for (Binding binding : bindings) {
      if (binding.series().hasParts()) {
        attempts.run(binding.series(), () -> inParts(binding));
      }
    }
    Reading reading = answers.at(takenAt);
    if (reading.values().isEmpty()
        && reading.gaps().stream().allMatch(gap -> gap.kind() == Gap.Kind.ERROR)) {
      // If this fails too, the trouble was never the checks'.
      vetting.requireAnswering();
    }
    return reading;
  }

  /** Reads no rows, and gives a gap to each series that is sure to have one. */
  public Reading vet() throws SQLException {
    vetting.requireReadable();
    for (Binding binding : wellWritten(bind())) {
      attempts.run(binding.series(), () -> vetting.requireComputable(binding));
    }
    if (survey.series().contains(Series.STALENESS)) {
      answers.attempt(Series.STALENESS, staleness::column);
    }
    return answers.at(takenAt);
  }

  private List<Binding> bind() throws SQLException {
    List<Binding> bindings = new ArrayList<>();
    for (Question question : survey.without(Series.STALENESS).questions()) {
      attempts.run(
          question.series(),
          () -> {
            Binding binding = Binding.of(question, source, conditions);
            if (binding.metric() != Metric.SEGMENT_SIZE) {
              // What has no formula is refused now, while it concerns one series.
              var unused = Formula.of(binding, null, syntax);
            }
            bindings.add(binding);
          });
    }
    return bindings;
  }

  /** The column joins a pass over all rows. It never widens one that filters would narrow. */
  private void withStaleness(List<Binding> plain) throws SQLException {
    boolean onlyCounts = plain.size() == 1 && countsAll(plain.get(0));
    try {
      FreshnessColumn column = staleness.column();
      if (onlyCounts) {
        if (tryStalenessWithCount()) {
          return;
        }
      } else if (column.field().family() != Field.Family.TEXT
          && plain.stream().anyMatch(binding -> binding.filter() == null)) {
        together(plain, column);
        return;
      }
      stalenessAlone();
    } catch (Refusal refusal) {
      answers.add(refusal.gapOf(Series.STALENESS));
    }
    together(plain, null);
  }

  private boolean tryStalenessWithCount() throws SQLException {
    try {
      staleness.measure(/* counts= */ true, answers);
      return true;
    } catch (TimedOutException e) {
      if (e.isBehindLock()) {
        throw e;
      }
      return false;
    }
  }

  private void stalenessAlone() throws SQLException {
    attempts.run(Series.STALENESS, () -> staleness.measure(/* counts= */ false, answers));
  }

  /** Series share a statement only if the same filter can be its whole WHERE. */
  private void withSubqueries(List<Binding> plain) throws SQLException {
    Map<String, List<Binding>> byFilter = new LinkedHashMap<>();
    for (Binding binding : plain) {
      if (Subqueries.inCondition(binding.series())) {
        attempts.run(binding.series(), () -> matchesApart(binding));
      } else if (Subqueries.inFilter(binding.series())) {
        byFilter
            .computeIfAbsent(requireNonNull(binding.filter()), it -> new ArrayList<>())
            .add(binding);
      }
    }
    for (List<Binding> alike : byFilter.values()) {
      together(alike, null);
    }
  }

  private void matchesApart(Binding binding) throws SQLException {
    Formula formula = Formula.ofMatchesCountedApart(binding, source, syntax);
    try {
      new SharedStatement(binding, formula, source, syntax).run(session, answers);
    } catch (SQLException e) {
      var unused = explain(e);
      // In a WHERE, the engine may have tried the condition on a row that the filter excludes.
      alone(binding);
    }
  }

  private void together(List<Binding> plain, @Nullable FreshnessColumn freshness)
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
    vetting.requireReadable();
    // First, so that a container which cannot be counted is not asked for anything else.
    eachAlone(plain.stream().filter(Aggregates::countsAll).toList());
    apart(result, wellWritten(plain.stream().filter(binding -> !countsAll(binding)).toList()));
  }

  /**
   * One bad check among a thousand takes twenty statements to find in halves, not a thousand. A
   * slow one would run out of time in ten of those, so after a timeout each is run alone.
   */
  private void apart(Result failure, List<Binding> plain) throws SQLException {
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

  private Result tryShared(List<Binding> plain, @Nullable FreshnessColumn freshness)
      throws SQLException {
    SharedStatement statement = new SharedStatement(plain, freshness, source, syntax);
    if (!statement.fits()) {
      return Result.FAILED;
    }
    try {
      statement.run(session, answers);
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

  private void eachAlone(List<Binding> plain) throws SQLException {
    for (Binding binding : plain) {
      attempts.run(binding.series(), () -> alone(binding));
    }
  }

  private void alone(Binding binding) throws SQLException {
    try {
      new SharedStatement(List.of(binding), null, source, syntax).run(session, answers);
    } catch (SQLException e) {
      throw blame(binding, e);
    }
  }

  private void inParts(Binding binding) throws SQLException {
    try {
      answers.add(
          binding.metric() == Metric.SEGMENT_SIZE
              ? new SegmentQuery(binding, source, syntax, zone, takenAt).measure(session)
              : new GroupQuery(binding, source, syntax).measure(session));
    } catch (SQLException e) {
      throw blame(binding, e);
    }
  }

  private List<Binding> wellWritten(List<Binding> bindings) throws SQLException {
    List<Binding> accepted = new ArrayList<>();
    for (Binding binding : bindings) {
      attempts.run(
          binding.series(),
          () -> {
            vetting.requireWellWritten(binding);
            accepted.add(binding);
          });
    }
    return accepted;
  }

  private Refusal blame(Binding binding, SQLException failure) throws SQLException {
    if (countsAll(binding)) {
      throw failure;
    }
    String explanation = explain(failure);
    vetting.requireWellWritten(binding);
    return Refusal.failed(binding.series(), explanation);
  }

  /**
   * Throws a failure that is no check's fault, such as a lost connection: nothing is run again
   * after that.
   */
  private String explain(SQLException failure) throws SQLException {
    return session.isOutOfMemory(failure)
        ? "It needs more memory than the datastore has. Narrow it with a filter."
        : session.explainColumn(failure).orElseThrow(() -> failure);
  }

  private static boolean countsAll(Binding binding) {
    return binding.series().equals(Series.ROW_COUNT);
  }
}
