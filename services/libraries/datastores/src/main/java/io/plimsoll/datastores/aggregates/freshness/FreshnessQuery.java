package io.plimsoll.datastores.aggregates.freshness;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.datastores.sql.IsoText;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TimeValues;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The statement that finds a column's greatest time up to a limit. It converts no zone: engines
 * disagree on repeated hours and on the sign of an offset, and a conversion would defeat an index.
 *
 * @param localLimit the limit for times without a zone
 */
public record FreshnessQuery(SourceColumn field, Instant limit, LocalDateTime localLimit) {
  private static final String ONE_PASS =
      """
      SELECT %6$s(*), %1$s, %2$s,
        count(CASE WHEN with_zone > %3$s OR without_zone > %4$s THEN 1 END),
        count(CASE WHEN with_zone IS NULL AND without_zone IS NULL THEN written END)
      FROM (%5$s) AS times
      """;

  private static final String TIMES =
      "SELECT %s AS with_zone, %s AS without_zone, %s AS written FROM %s";

  private static final String BY_INDEX =
      """
      SELECT (SELECT count(*) FROM (SELECT 1 FROM %1$s LIMIT 1) AS any_row), %2$s, %3$s,
        (SELECT count(*) FROM %1$s WHERE %4$s > %5$s), 0
      """;

  private static final String NUMBERS =
      """
      SELECT %5$s(*), max(CASE WHEN %1$s AND NOT (%3$s) THEN time_millis END),
        max(CASE WHEN NOT (%1$s) AND NOT (%3$s) THEN time_millis END),
        count(CASE WHEN %3$s THEN 1 END), count(CASE WHEN %2$s THEN 1 END)
      FROM %4$s
      """;

  private static final String INSTANT = "TIMESTAMP WITH TIME ZONE";
  private static final String LOCAL_TIME = "TIMESTAMP";

  /**
   * What the statement found.
   *
   * @param rows exact if the count was asked for; otherwise it only tells none from some
   * @param unparsed how many values are text or numbers that are no times
   */
  public record Result(
      long rows,
      @Nullable Instant newest,
      @Nullable LocalDateTime newestLocal,
      long leftOut,
      long unparsed) {
    static Result of(ResultSet row) throws SQLException {
      Instant local = time(row, 3);
      return new Result(
          row.getLong(1),
          time(row, 2),
          local == null ? null : LocalDateTime.ofInstant(local, UTC),
          row.getLong(4),
          row.getLong(5));
    }

    private static @Nullable Instant time(ResultSet row, int column) throws SQLException {
      double millis = row.getDouble(column);
      return row.wasNull() || Double.isInfinite(millis)
          ? null
          : Instant.ofEpochMilli((long) millis);
    }
  }

  /** Empty if the column's type cannot hold times. */
  Optional<String> sql(RowSource source, SqlSyntax syntax, boolean counts) {
    return switch (field.family()) {
      case INSTANT, LOCAL_TIME, DATE ->
          Optional.of(
              !counts && syntax.hasIndexes()
                  ? byIndex(source, syntax)
                  : onePass(typed(source, syntax), syntax));
      case TEXT -> Optional.of(onePass(parsed(field, source.sql(), syntax), syntax));
      case NUMBER -> Optional.of(ofNumbers(source, syntax));
      case COMPARABLE, OPAQUE -> Optional.empty();
    };
  }

  /**
   * What a column of times adds to a pass over all rows: their count, the newest and how many are
   * ahead.
   */
  public List<String> aggregates(SqlSyntax syntax) {
    return List.of(
        syntax.count() + "(*)",
        syntax.epochMillis(
            "max(CASE WHEN %1$s <= %2$s THEN %1$s END)".formatted(field.sql(), upTo(syntax))),
        "count(CASE WHEN %s > %s THEN 1 END)".formatted(field.sql(), upTo(syntax)));
  }

  /** Takes the printed value of each of the {@link #aggregates} that is not NULL. */
  public Result resultOf(SqlSyntax syntax, Map<String, String> printed) {
    List<Double> numbers =
        aggregates(syntax).stream()
            .map(sql -> Double.valueOf(printed.getOrDefault(sql, "NaN")))
            .toList();
    Instant newest =
        Double.isFinite(numbers.get(1)) ? Instant.ofEpochMilli(numbers.get(1).longValue()) : null;
    return new Result(
        numbers.get(0).longValue(),
        hasZone() ? newest : null,
        hasZone() || newest == null ? null : LocalDateTime.ofInstant(newest, UTC),
        numbers.get(2).longValue(),
        0);
  }

  private String upTo(SqlSyntax syntax) {
    return hasZone() ? syntax.instant(limit) : syntax.localTime(localLimit);
  }

  private String byIndex(RowSource source, SqlSyntax syntax) {
    String upTo = upTo(syntax);
    String newest =
        syntax.epochMillis(
            "(SELECT max(%1$s) FROM %2$s WHERE %1$s <= %3$s)"
                .formatted(field.sql(), source.sql(), upTo));
    return BY_INDEX.formatted(
        source.sql(), hasZone() ? newest : "NULL", hasZone() ? "NULL" : newest, field.sql(), upTo);
  }

  private String ofNumbers(RowSource source, SqlSyntax syntax) {
    String hasZone = "time_kind = " + TimeValues.INSTANT;
    return NUMBERS.formatted(
        hasZone,
        "time_kind = " + TimeValues.NOT_A_TIME,
        "time_millis > CASE WHEN %s THEN %s ELSE %s END"
            .formatted(hasZone, limit.toEpochMilli(), localLimit.toInstant(UTC).toEpochMilli()),
        new TimeValues(field, "time", /* takesNumbers= */ true).over(source.sql(), syntax),
        syntax.count());
  }

  private String onePass(String times, SqlSyntax syntax) {
    String newest = "max(CASE WHEN %1$s <= %2$s THEN %1$s END)";
    return ONE_PASS.formatted(
        syntax.epochMillis(newest.formatted("with_zone", syntax.instant(limit))),
        syntax.epochMillis(newest.formatted("without_zone", syntax.localTime(localLimit))),
        syntax.instant(limit),
        syntax.localTime(localLimit),
        times,
        syntax.count());
  }

  private String typed(RowSource source, SqlSyntax syntax) {
    String none = syntax.noTime(LOCAL_TIME);
    return hasZone()
        ? TIMES.formatted(field.sql(), none, none, source.sql())
        : TIMES.formatted(syntax.noTime(INSTANT), field.sql(), none, source.sql());
  }

  /**
   * Blank text and zero dates are NULL. The fence keeps each value from being parsed many times.
   */
  public static String parsed(SourceColumn field, String rows, SqlSyntax syntax) {
    String text =
        ("SELECT CASE WHEN %1$s NOT LIKE '0000-00-00%%'"
                + " THEN nullif(upper(trim(%1$s)), '') END AS written FROM %2$s %3$s")
            .formatted(syntax.text(field.sql()), rows, syntax.optimizationFence());
    return TIMES.formatted(
        parse(syntax, IsoText.WITH_OFFSET, INSTANT),
        parse(syntax, IsoText.LOCAL + "|INFINITY", LOCAL_TIME),
        "written",
        "(" + text + ") AS texts " + syntax.optimizationFence());
  }

  private static String parse(SqlSyntax syntax, String pattern, String type) {
    return "CASE WHEN %s THEN %s END"
        .formatted(
            syntax.matches("written", pattern), syntax.parse("replace(written, ',', '.')", type));
  }

  private boolean hasZone() {
    return field.family() == TypeFamily.INSTANT;
  }
}
