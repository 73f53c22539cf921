package io.plimsoll.datastores.aggregates.columns;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.columns.Categories;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

/** The second statement, which lets only the common, short values of categories leave. */
final class ValuesSql {
  private static final String LISTED =
      """
      SELECT place, d, v, n, filled FROM (
      SELECT place, d, v, n, may_leave, sum(n) OVER (PARTITION BY place, d) AS filled,
        row_number() OVER (PARTITION BY place, d ORDER BY may_leave DESC, n DESC, v) AS standing
      FROM (
      SELECT place, d, v, n, CASE WHEN n >= %s AND %s <= %s AND v NOT LIKE '%%@%%' THEN 1 ELSE 0 END AS may_leave
      FROM (
      %s
      ) AS counted) AS screened) AS ranked WHERE may_leave = 1 AND standing <= %s ORDER BY place, d, standing\
      """;

  private static final String COUNTED =
      "SELECT %1$s AS place, d, %2$s AS v, count(*) AS n FROM %4$s WHERE %3$s IS NOT NULL GROUP BY d, %3$s";

  /**
   * One value on one day.
   *
   * @param filled the rows in which this statement saw any value in the column on that day
   */
  record Row(int place, LocalDate day, String value, long count, long filled) {
    static Row read(ResultSet row) throws SQLException {
      return new Row(
          row.getInt(1),
          LocalDate.ofEpochDay((long) row.getDouble(2)),
          row.getString(3),
          row.getLong(4),
          row.getLong(5));
    }
  }

  private ValuesSql() {}

  /** It follows the WITH clause of {@link DayRows}. */
  static String of(SqlSyntax syntax, List<ProfiledColumn> categories) {
    return LISTED.formatted(
        Categories.FEWEST_ROWS,
        syntax.length("v"),
        Categories.LONGEST,
        categories.stream()
            .map(
                it ->
                    COUNTED.formatted(
                        it.place(), syntax.text(it.alias()), it.alias(), DayRows.NAME))
            .collect(joining("\nUNION ALL ")),
        Categories.MOST_LISTED);
  }
}
