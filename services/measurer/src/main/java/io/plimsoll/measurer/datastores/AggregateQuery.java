package io.plimsoll.measurer.datastores;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The one statement that measures all the series of a reading, on any engine. */
public record AggregateQuery(Source source, List<Series> series) {
  public static AggregateQuery of(Source source, Set<Series> series) {
    return new AggregateQuery(source, List.copyOf(series));
  }

  /**
   * Runs the query.
   *
   * @param statement a plain one, as a prepared one takes PostgreSQL's {@code ?} operator for a
   *     parameter
   */
  public Reading run(Statement statement, Clock clock) throws SQLException {
    String sql = sql();
    Instant takenAt = Readings.now(clock);
    try (ResultSet row = statement.executeQuery(sql)) {
      row.next();
      List<MeasuredValue> values = new ArrayList<>();
      for (int i = 0; i < series.size(); i++) {
        values.add(
            new MeasuredValue(series.get(i), row.getBigDecimal(i + 1), ValueSource.EXACT, 0));
      }
      return Reading.of(takenAt, values);
    }
  }

  private String sql() {
    if (series.isEmpty()) {
      return "SELECT 1 FROM " + source.sql() + " LIMIT 1";
    }
    String aggregates = series.stream().map(AggregateQuery::aggregate).collect(joining(", "));
    return "SELECT " + aggregates + " FROM " + source.sql();
  }

  private static String aggregate(Series series) {
    if (series.filter() != null) {
      throw new UnreadableException("Plimsoll cannot count with a filter. Remove the filter.");
    }
    return switch (series.metric()) {
      case ROW_COUNT -> "count(*)";
      case STALENESS -> throw new UnreadableException("Plimsoll cannot read a modification time.");
    };
  }
}
