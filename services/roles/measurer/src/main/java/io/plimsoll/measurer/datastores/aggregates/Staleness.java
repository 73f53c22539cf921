package io.plimsoll.measurer.datastores.aggregates;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Evidence;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.measurer.datastores.Names;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/** Reads a container's freshness column in a statement of its own. */
record Staleness(Session session, Source source, Target target, Instant takenAt) {
  /** Refuses a container with no column of times. */
  FreshnessColumn column() {
    String column = target.freshnessColumn();
    String container = Text.quoted(target.container());
    if (column == null) {
      throw Refusal.of(
          container
              + " has no modification time to read. Set its freshness_column, or send load events.");
    }
    List<Field> matches = Names.closest(column, source.fields(), Field::name);
    if (matches.isEmpty()) {
      throw Refusal.of(
          "%s has no column %s that Plimsoll can read. Check its freshness_column."
              .formatted(container, Text.quoted(column)));
    }
    if (matches.size() > 1) {
      throw Refusal.of(
          "The freshness column "
              + Names.ambiguous(column, matches.stream().map(Field::name).toList()));
    }
    FreshnessColumn freshness = new FreshnessColumn(matches.get(0), target.timeZone(), takenAt);
    if (freshness.query().sql(source, session.syntax(), /* counts= */ true).isEmpty()) {
      throw Refusal.of(freshness.holdsNoTimes());
    }
    return freshness;
  }

  /** Adds the row count too if it {@code counts}, or adds nothing and refuses. */
  void measure(boolean counts, Answers answers) throws SQLException {
    FreshnessColumn freshness = column();
    String sql = freshness.query().sql(source, session.syntax(), counts).orElseThrow();
    try {
      FreshnessQuery.Result result = session.row(sql, FreshnessQuery.Result::of);
      Evidence evidence = new Evidence(sql.strip(), null);
      if (counts) {
        answers.add(MeasuredValue.rowCount(result.rows(), ValueSource.EXACT).with(evidence));
      }
      answers.add(freshness.reading(result, evidence));
    } catch (SQLException e) {
      throw Refusal.of(freshness.failed(e, session.explainColumn(e).orElseThrow(() -> e)));
    }
  }
}
