package io.plimsoll.measurer.datastores.aggregates;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Question;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Survey;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes one reading of a source. Its plain aggregates share one statement; if that fails on a
 * check's SQL, they are run apart until each failure has its own series.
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
  private final ZoneId zone;
  private final Instant takenAt;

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
    if (survey.series().contains(Series.STALENESS)) {
      withStaleness(plain);
    } else {
      together(plain, null);
    }
    for (Binding binding : bindings) {
      if (binding.series().hasParts()) {
        answers.attempt(binding.series(), () -> inParts(binding));
      }
    }
    Reading reading = answers.at(takenAt);
    if (reading.values().isEmpty()
        && reading.gaps().stream().allMatch(gap -> gap.kind() == Gap.Kind.ERROR)) {
      // If this fails too, the trouble was never the checks'.
      session.execute("SELECT 1 FROM " + source.sql() + " " + syntax.limit(1));
    }
    return reading;
  }

  /** Reads no rows, and gives a gap to each series that is sure to have one. */
  public Reading vet() throws SQLException {
    vetting.requireReadable();
    for (Binding binding : wellWritten(bind())) {
      answers.attempt(binding.series(), () -> vetting.requireComputable(binding));
    }
    if (survey.series().contains(Series.STALENESS)) {
      answers.attempt(Series.STALENESS, staleness::column);
    }
    return answers.at(takenAt);
  }

  private List<Binding> bind() throws SQLException {
    List<Binding> bindings = new ArrayList<>();
    for (Question question : survey.without(Series.STALENESS).questions()) {
      answers.attempt(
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
    boolean onlyCounts = plain.size() == 1 && plain.get(0).series().equals(Series.ROW_COUNT);
    try {
      FreshnessColumn column = staleness.column();
      if (!onlyCounts
          && column.field().family() != Field.Family.TEXT
          && plain.stream().anyMatch(binding -> binding.filter() == null)) {
        together(plain, column);
        return;
      }
      staleness.measure(onlyCounts, answers);
      if (onlyCounts) {
        return;
      }
    } catch (Refusal refusal) {
      answers.add(refusal.gapOf(Series.STALENESS));
    }
    together(plain, null);
  }

  private void together(List<Binding> plain, @Nullable FreshnessColumn freshness)
      throws SQLException {
    if (plain.size() > 1 || freshness != null) {
      if (tryShared(plain, freshness)) {
        return;
      }
      if (freshness != null) {
        answers.attempt(Series.STALENESS, () -> staleness.measure(/* counts= */ false, answers));
      }
      vetting.requireReadable();
      // First, so that a container which cannot be counted is not asked for anything else.
      inHalves(plain.stream().filter(Aggregates::countsAll).toList());
      inHalves(wellWritten(plain.stream().filter(binding -> !countsAll(binding)).toList()));
    } else {
      inHalves(plain);
    }
  }

  /** One bad check among a thousand takes twenty statements to find, not a thousand. */
  private void inHalves(List<Binding> plain) throws SQLException {
    if (plain.size() == 1) {
      answers.attempt(plain.get(0).series(), () -> alone(plain.get(0)));
    } else if (!plain.isEmpty() && !tryShared(plain, null)) {
      inHalves(plain.subList(0, plain.size() / 2));
      inHalves(plain.subList(plain.size() / 2, plain.size()));
    }
  }

  private boolean tryShared(List<Binding> plain, @Nullable FreshnessColumn freshness)
      throws SQLException {
    SharedStatement statement = new SharedStatement(plain, freshness, source, syntax);
    try {
      if (statement.fits()) {
        statement.run(session, answers);
      }
      return statement.fits();
    } catch (SQLException e) {
      var unused = explain(e);
      return false;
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
      answers.attempt(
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
   * Throws a failure that is no check's fault, such as a timeout: nothing is run again after that.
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
