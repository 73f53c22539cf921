package io.plimsoll.datastores.aggregates.columns;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.Statistic;
import io.plimsoll.datastores.aggregates.timeline.Candidates;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TimeValues;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SELECTs over {@link DayRows} whose union is the first statement. Each gives {@link Row}s. */
record StatisticsSql(SqlSyntax syntax) {
  /** How many numbers each row has after its count. */
  private static final int WIDTH = 11;

  private static final String GROUPS =
      "SELECT d, %1$s AS v, count(*) AS n FROM " + DayRows.NAME + " GROUP BY d, %1$s";

  /** What a row is about, and what its numbers are. */
  enum Part {
    /** A column on a day: its values that look like times, and then its statistics. */
    COLUMN,
    /** A column on all days. The count is that of its different values. */
    ALL_DAYS,
    /** An hour of a day, which is the place: its rows that are not at midnight. */
    HOUR,
    /** A day: its different rows. */
    DISTINCT_ROWS
  }

  /** One row of the result. Its count is that of the rows which its SELECT saw. */
  record Row(Part part, int place, LocalDate day, long count, List<Double> numbers) {
    static Row read(ResultSet row) throws SQLException {
      List<Double> numbers = new ArrayList<>();
      for (int i = 0; i < WIDTH; i++) {
        numbers.add(row.getDouble(5 + i));
      }
      return new Row(
          Part.valueOf(row.getString(1).strip()),
          (int) row.getDouble(2),
          LocalDate.ofEpochDay((long) row.getDouble(3)),
          (long) row.getDouble(4),
          numbers);
    }
  }

  /** In the order in which a column's row has them. */
  static List<Statistic> statisticsOf(ColumnSummary.Kind kind) {
    List<Statistic> all =
        new ArrayList<>(List.of(Statistic.FILLED, Statistic.DISTINCT, Statistic.COMMONEST));
    if (kind == ColumnSummary.Kind.NUMBER) {
      all.addAll(EnumSet.range(Statistic.ZERO, Statistic.LOG_SQUARES));
    } else if (kind == ColumnSummary.Kind.TEXT) {
      all.addAll(EnumSet.range(Statistic.PLACEHOLDER, Statistic.STARTS_WITH_DIGIT));
    }
    return all;
  }

  /** Groups by value first, so that each different value is looked at once a day. */
  String column(ProfiledColumn column) {
    String groups = GROUPS.formatted(column.alias());
    if (column.kind() == ColumnSummary.Kind.NUMBER) {
      groups =
          "SELECT d, v, n, CASE WHEN %1$s THEN v END AS x, CASE WHEN %1$s THEN %2$s END AS l FROM (%3$s) AS counted"
              .formatted(
                  syntax.isFiniteNumber("v"),
                  syntax.logOfSize("nullif(v, 0)", column.column()),
                  groups);
    }
    List<String> numbers = new ArrayList<>(List.of(times(column)));
    statisticsOf(column.kind()).forEach(statistic -> numbers.add(aggregate(statistic)));
    return select(
        Part.COLUMN,
        List.of(Integer.toString(column.place()), "d", "sum(n)"),
        numbers,
        "(" + groups + ") AS grouped GROUP BY d");
  }

  String allDays(ProfiledColumn column) {
    return select(
        Part.ALL_DAYS,
        List.of(Integer.toString(column.place()), "0", "count(DISTINCT " + column.alias() + ")"),
        List.of(),
        DayRows.NAME);
  }

  /** Without a time column, all rows are in the first hour, at midnight. */
  String hours(@Nullable DayRanges ranges) {
    if (ranges == null) {
      return select(
          Part.HOUR, List.of("0", "d", "count(*)"), List.of(), DayRows.NAME + " GROUP BY d");
    }
    long midnight =
        Duration.ofHours((24 - ranges.startOf(LocalDate.EPOCH).getHour()) % 24).toMillis();
    return select(
        Part.HOUR,
        List.of("h", "d", "count(*)"),
        List.of("sum(timed)"),
        ("(SELECT d, floor(ms / 3600000.0) - d * 24 AS h, CASE WHEN ms - d * 86400000 = %s THEN 0 ELSE 1 END AS timed"
                + " FROM %s) AS hourly GROUP BY d, h")
            .formatted(midnight, DayRows.NAME));
  }

  /** DISTINCT is the cheaper, but only grouping tells how many rows a sample of its own had. */
  String distinctRows(List<String> aliases) {
    String all = Stream.concat(Stream.of("d"), aliases.stream()).collect(joining(", "));
    return syntax.storesCommonTables()
        ? select(
            Part.DISTINCT_ROWS,
            List.of("0", "d", "0"),
            List.of("count(*)"),
            "(SELECT DISTINCT %s FROM %s) AS different GROUP BY d".formatted(all, DayRows.NAME))
        : select(
            Part.DISTINCT_ROWS,
            List.of("0", "d", "sum(n)"),
            List.of("count(*)"),
            "(SELECT d, count(*) AS n FROM %s GROUP BY %s) AS different GROUP BY d"
                .formatted(DayRows.NAME, all));
  }

  private String aggregate(Statistic statistic) {
    return switch (statistic) {
      case FILLED -> rowsWhere("v IS NOT NULL");
      case DISTINCT -> "count(v)";
      case COMMONEST -> "max(CASE WHEN v IS NOT NULL THEN n ELSE 0 END)";
      case ZERO -> rowsWhere("x = 0");
      case NEGATIVE -> rowsWhere("x < 0");
      // Spark's floor ends at 64 bits, and no float beyond these has much of a fraction.
      case FRACTIONAL -> rowsWhere("x BETWEEN -1e15 AND 1e15 AND x <> floor(x)");
      case LOG_SUM -> "sum(n * l)";
      case LOG_SQUARES -> "sum(n * l * l)";
      case PLACEHOLDER ->
          rowsWhere(
              Statistic.PLACEHOLDERS.stream()
                  .collect(joining("', '", "lower(trim(v)) IN ('", "')")));
      case LENGTH_SUM -> "sum(n * %s)".formatted(syntax.length("v"));
      case LENGTH_SQUARES -> "sum(n * %1$s * %1$s)".formatted(syntax.length("v"));
      case HAS_UPPER_CASE -> rowsWhere("lower(%s) <> v".formatted(syntax.withAllLetters("v")));
      case HAS_LOWER_CASE -> rowsWhere("upper(%s) <> v".formatted(syntax.withAllLetters("v")));
      case PADDED -> rowsWhere("v LIKE ' %' OR v LIKE '% '");
      case STARTS_WITH_DIGIT -> rowsWhere("v >= '0' AND v < ':'");
    };
  }

  /** As in the search for a time column, a number can be a time only under a time's name. */
  private static String times(ProfiledColumn column) {
    if (column.kind() == ColumnSummary.Kind.TEXT) {
      return rowsWhere("v LIKE '19__-__-__%' OR v LIKE '20__-__-__%'");
    }
    return column.kind() == ColumnSummary.Kind.NUMBER && Candidates.isLikely(column.column())
        ? rowsWhere("x >= " + TimeValues.FIRST_DAY_NUMBER)
        : "0";
  }

  private static String rowsWhere(String condition) {
    return "sum(CASE WHEN " + condition + " THEN n ELSE 0 END)";
  }

  /** Each column has a name of its own, since some drivers confuse those that have the same. */
  private String select(
      Part part, List<String> placeDayAndCount, List<String> numbers, String from) {
    List<String> all =
        Stream.of(placeDayAndCount, numbers, Collections.nCopies(WIDTH - numbers.size(), "0"))
            .flatMap(List::stream)
            .toList();
    return IntStream.range(0, all.size())
        .mapToObj(i -> syntax.unitable(all.get(i)) + " AS s" + i)
        .collect(joining(", ", "SELECT '" + part + "', ", " FROM " + from));
  }
}
