package io.plimsoll.datastores.aggregates;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.datastores.aggregates.metrics.BoundSeries;
import io.plimsoll.datastores.aggregates.metrics.ConditionSql;
import io.plimsoll.datastores.aggregates.metrics.MetricSql;
import io.plimsoll.datastores.aggregates.metrics.Subqueries;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.sql.SQLException;

/** Finds out, at little cost, whether the engine accepts a source or a series. */
record QueryValidator(SqlSession session, RowSource source, ConditionSql conditions) {
  /** Fails unless the container itself can be read. */
  void requireReadable() throws SQLException {
    session.execute("SELECT 1 FROM " + source.sql() + " WHERE 1 = 0");
  }

  /** Fails unless the container gives its first row, or says that it has none. */
  void requireResponsive() throws SQLException {
    session.execute("SELECT 1 FROM " + source.sql() + " " + session.syntax().limit(1));
  }

  /** Refuses a filter, a condition or a pattern that is written wrongly. */
  void requireValidSql(BoundSeries bound) throws SQLException {
    String filter = bound.filter();
    if (filter != null) {
      conditions.validate(Gap.FILTER, filter);
    }
    String condition = bound.condition();
    if (condition != null) {
      conditions.validate(Gap.CONDITION, condition);
    }
    if (bound.metric().argument() == Metric.Argument.PATTERN) {
      SqlSyntax syntax = session.syntax();
      String test =
          syntax.finds(syntax.text(syntax.literal("a")), bound.series().arguments().get(0));
      conditions.compile(Gap.PATTERN, "SELECT CASE WHEN " + test + " THEN 1 END");
    }
  }

  /** Refuses an aggregate that the engine does not have for these columns. */
  void requireComputable(BoundSeries bound) throws SQLException {
    if (bound.metric() == Metric.SEGMENT_SIZE) {
      return;
    }
    // That is only counted, and some engines take no subquery inside an aggregate.
    if (Subqueries.inCondition(bound.series())) {
      return;
    }
    String aggregates = String.join(", ", MetricSql.of(bound, null, session.syntax()).aggregates());
    try {
      session.execute("SELECT %s FROM %s WHERE 1 = 0".formatted(aggregates, source.sql()));
    } catch (SQLException e) {
      String explanation = session.explainIfRecoverable(e).orElseThrow(() -> e);
      throw SeriesException.failed(
          bound.series(),
          session
              .syntax()
              .compileError(e)
              .map(words -> "The database says: " + words + ".")
              .orElse(explanation));
    }
  }
}
