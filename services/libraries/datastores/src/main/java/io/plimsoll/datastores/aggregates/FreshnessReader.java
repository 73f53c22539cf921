package io.plimsoll.datastores.aggregates;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.NameMatcher;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/** Reads a container's freshness column in a statement of its own. */
record FreshnessReader(SqlSession session, RowSource source, ReadTarget target, Instant takenAt) {
  /** Refuses a container with no column of times. */
  FreshnessColumn column() {
    String column = target.freshnessColumn();
    String container = Text.quoted(target.container());
    if (column == null) {
      throw SeriesException.of(
          container
              + " has no modification time to read. Set its freshness_column, or send load events.");
    }
    List<SourceColumn> matches = NameMatcher.closest(column, source.fields(), SourceColumn::name);
    if (matches.isEmpty()) {
      throw SeriesException.of(
          "%s has no column %s that Plimsoll can read. Check its freshness_column."
              .formatted(container, Text.quoted(column)));
    }
    if (matches.size() > 1) {
      throw SeriesException.of(
          "The freshness column "
              + NameMatcher.ambiguous(column, matches.stream().map(SourceColumn::name).toList()));
    }
    FreshnessColumn freshness = new FreshnessColumn(matches.get(0), target.timeZone(), takenAt);
    if (freshness.query().sql(source, session.syntax(), /* counts= */ true).isEmpty()) {
      throw SeriesException.of(freshness.holdsNoTimes());
    }
    return freshness;
  }

  /** Adds the row count too if it {@code counts}, or adds nothing and refuses. */
  void measure(boolean counts, ReadingBuilder answers) throws SQLException {
    FreshnessColumn freshness = column();
    String sql = freshness.query().sql(source, session.syntax(), counts).orElseThrow();
    try {
      FreshnessQuery.Result result = session.row(sql, FreshnessQuery.Result::of);
      SqlEvidence evidence = new SqlEvidence(sql.strip(), null);
      if (counts) {
        answers.add(MeasuredValue.rowCount(result.rows(), ValueSource.EXACT).with(evidence));
      }
      answers.add(freshness.reading(result, evidence));
    } catch (SQLException e) {
      throw SeriesException.of(freshness.failed(e, session.explainColumn(e).orElseThrow(() -> e)));
    }
  }
}
