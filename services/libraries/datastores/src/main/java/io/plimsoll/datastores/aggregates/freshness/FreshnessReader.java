package io.plimsoll.datastores.aggregates.freshness;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.sql.Feature;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Reads a container's freshness column in a statement of its own. */
public record FreshnessReader(
    SqlSession session, RowSource source, ReadTarget target, Instant takenAt) {
  /** Refuses a container with no column of times. */
  public FreshnessColumn column() throws SQLException {
    String column = target.freshnessColumn();
    String container = Text.quoted(target.container());
    if (column == null) {
      throw SeriesException.of(
          container
              + " has no modification time to read. Set its freshness_column, or send load events.");
    }
    List<SourceColumn> matches = NameMatcher.closest(column, source.columns(), SourceColumn::name);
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
    session.require(Feature.ofTimesIn(freshness.field()));
    return freshness;
  }

  /** The staleness, and the row count too if it {@code counts}. */
  public Reading measure(boolean counts) throws SQLException {
    FreshnessColumn freshness = column();
    String sql = freshness.query().sql(source, session.syntax(), counts).orElseThrow();
    try {
      FreshnessQuery.Result result =
          session
              .reusableRows(
                  List.of(source.sql(), freshness.field(), freshness.zone(), counts),
                  sql,
                  FreshnessQuery.Result::of,
                  found -> found.leftOut() == 0)
              .get(0);
      SqlEvidence evidence = new SqlEvidence(sql.strip(), null);
      Reading reading = freshness.reading(result, evidence);
      if (!counts) {
        return reading;
      }
      MeasuredValue rows = MeasuredValue.rowCount(result.rows(), ValueSource.EXACT).with(evidence);
      List<MeasuredValue> values =
          Stream.concat(Stream.of(rows), reading.values().stream()).toList();
      return new Reading(takenAt, values, reading.gaps(), null);
    } catch (SQLException e) {
      throw SeriesException.of(
          freshness.failed(e, session.explainIfRecoverable(e).orElseThrow(() -> e)));
    }
  }
}
