package io.plimsoll.measurer.datastores.aggregates;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.measurer.datastores.Names;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Measures a container's series, in one statement unless that fails on a column. */
public final class Aggregates {
  private final Session session;
  private final Source source;
  private final Target target;
  private final Instant takenAt;

  public Aggregates(Session session, Source source, Target target, Instant takenAt) {
    this.session = session;
    this.source = source;
    this.target = target;
    this.takenAt = takenAt;
  }

  /** The column that the source must have among its fields for these series, if any. */
  public static Optional<String> columnFor(Target target, Set<Series> series) {
    return Optional.ofNullable(series.contains(Series.STALENESS) ? target.freshnessColumn() : null);
  }

  /** Counts exactly, whatever the target says. */
  public Reading measure(Set<Series> series) throws SQLException {
    boolean counts = series.contains(Series.ROW_COUNT);
    Reading reading = series.contains(Series.STALENESS) ? withStaleness(counts) : plain(counts);
    for (Series each : series) {
      if (!each.equals(Series.ROW_COUNT) && !each.equals(Series.STALENESS)) {
        reading =
            reading.with(
                Gap.error(each, "Plimsoll cannot measure with a filter. Remove the filter."));
      }
    }
    return reading;
  }

  private Reading withStaleness(boolean counts) throws SQLException {
    String column = target.freshnessColumn();
    if (column == null) {
      return without(
          counts,
          "%s has no modification time to read. Set its freshness_column, or send load events."
              .formatted(Text.quoted(target.container())));
    }
    List<Field> matches = Names.closest(column, source.fields(), Field::name);
    if (matches.isEmpty()) {
      return without(
          counts,
          "%s has no column %s that Plimsoll can read. Check its freshness_column."
              .formatted(Text.quoted(target.container()), Text.quoted(column)));
    }
    if (matches.size() > 1) {
      List<String> names = matches.stream().map(Field::name).toList();
      return without(counts, "The freshness column " + Names.ambiguous(column, names));
    }
    FreshnessColumn freshness = new FreshnessColumn(matches.get(0), target.timeZone(), takenAt);
    Optional<String> sql = freshness.query().sql(source, session.syntax(), counts);
    if (sql.isEmpty()) {
      return without(counts, freshness.holdsNoTimes());
    }
    try {
      FreshnessQuery.Result result = session.row(sql.get(), FreshnessQuery.Result::of);
      return freshness.addTo(counts ? counted(result.rows()) : nothing(), result);
    } catch (SQLException e) {
      return without(counts, freshness.failed(e, session.explainColumn(e).orElseThrow(() -> e)));
    }
  }

  /** If this fails too, the trouble was never the freshness column's. */
  private Reading without(boolean counts, String reason) throws SQLException {
    return plain(counts).with(Gap.error(Series.STALENESS, reason));
  }

  private Reading plain(boolean counts) throws SQLException {
    if (counts) {
      return counted(session.row("SELECT count(*) FROM " + source.sql(), row -> row.getLong(1)));
    }
    session.execute("SELECT 1 FROM " + source.sql() + " " + session.syntax().limit(1));
    return nothing();
  }

  private Reading counted(long rows) {
    return nothing().with(MeasuredValue.rowCount(rows, ValueSource.EXACT));
  }

  private Reading nothing() {
    return Reading.of(takenAt, List.of());
  }
}
