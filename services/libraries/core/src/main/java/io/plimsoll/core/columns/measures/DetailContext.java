package io.plimsoll.core.columns.measures;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.columns.Statistic;
import org.jspecify.annotations.Nullable;

/**
 * What a detail needs beside the numbers: where the day starts, and the SQL of its rows.
 *
 * @param startHour on the clock
 */
public record DetailContext(int startHour, ProfileResult result) {
  /** A query that shows the rows. Null for a day whose rows have no SQL. */
  @Nullable String sqlOf(Measure measure, Detail.Trend trend, DayProfile day) {
    String rows = result.rowsSql().get(day.day());
    if (rows == null) {
      return null;
    }
    String column = measure.column() == null ? null : result.columnSql().get(measure.column());
    if (column == null) {
      return rows;
    }
    boolean isText =
        day.column(requireNonNull(measure.column())).map(ColumnSummary::kind).orElseThrow()
            == ColumnSummary.Kind.TEXT;
    String value = measure.value();
    String condition =
        switch (measure.type()) {
          case NULLS -> "%1$s IS NULL";
          case ZEROS -> "%1$s = 0";
          case NEGATIVES -> "%1$s < 0";
          case FRACTIONS -> "%1$s <> floor(%1$s)";
          case PADDING -> "length(%1$s) <> length(trim(%1$s))";
          case UPPER_CASE -> "%1$s <> lower(%1$s)";
          case LOWER_CASE -> "%1$s <> upper(%1$s)";
          case PLACEHOLDERS ->
              Statistic.PLACEHOLDERS.stream()
                  .collect(joining("', '", "lower(trim(%1$s)) IN ('", "')"));
          // Engines disagree on what a backslash in a literal means.
          case NEW_VALUES, SEGMENT ->
              isText && value != null && !value.contains("\\") ? "%1$s = '%2$s'" : "";
          default -> "";
        };
    if (condition.isEmpty()) {
      return rows;
    }
    boolean fell = trend.observed() < trend.usual() && value == null;
    return rows
        + (fell ? " AND NOT (" : " AND (")
        + condition.formatted(column, String.valueOf(value).replace("'", "''"))
        + ")";
  }
}
