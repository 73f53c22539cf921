package io.plimsoll.datastores.aggregates.timeline;

import static java.util.Comparator.comparing;

import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TimeValues;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** The columns that may be worth a pass, going by their types, their names and the first rows. */
public final class Candidates {
  private static final int SAMPLED_ROWS = 200;
  private static final int MAX_SAMPLED_COLUMNS = 100;

  private Candidates() {}

  /** Those that may tell when a row came, the likeliest first. */
  static List<SourceColumn> forTime(SqlSession session, RowSource source) throws SQLException {
    List<SourceColumn> columns =
        ranked(source, column -> isLikely(column) || column.family() == TypeFamily.TEXT).stream()
            .sorted(comparing(Candidates::isFallback).thenComparing(column -> !isLikely(column)))
            .limit(MAX_SAMPLED_COLUMNS)
            .toList();
    List<SourceColumn> doubtful = columns.stream().filter(column -> !isTyped(column)).toList();
    List<SourceColumn> ruledOut = doubtful.isEmpty() ? doubtful : sample(session, source, doubtful);
    return columns.stream().filter(column -> !ruledOut.contains(column)).toList();
  }

  /** The one that tells when a row was loaded. No rows are read for it. */
  public static Optional<SourceColumn> forLoad(RowSource source) {
    return ranked(
            source,
            column ->
                column.family() != TypeFamily.DATE
                    && isLikely(column)
                    && TimeColumns.Hint.of(column.name()) == TimeColumns.Hint.LOAD)
        .stream()
        .min(comparing(column -> !isTyped(column)));
  }

  /** Whether its type or its name says that it holds times. Only then can a number be one. */
  public static boolean isLikely(SourceColumn column) {
    return switch (column.family()) {
      case DATE, LOCAL_TIME, INSTANT -> true;
      case TEXT -> TimeColumns.isTimeType(column.type()) || TimeColumns.isTimeName(column.name());
      case NUMBER -> TimeColumns.isNameOfNumericTime(column.name());
      case COMPARABLE, OPAQUE -> false;
    };
  }

  /** Whether it is taken only when nothing before it can be used. */
  static boolean isFallback(SourceColumn column) {
    return TimeColumns.Hint.of(column.name()).compareTo(TimeColumns.Hint.CHANGE) >= 0;
  }

  /** A name that could not be given back, or that several columns have, is of no use. */
  private static List<SourceColumn> ranked(RowSource source, Predicate<SourceColumn> isWanted) {
    return source.columns().stream()
        .filter(isWanted)
        .filter(column -> Datastore.isValidName(column.name()))
        .filter(column -> !TimeColumns.isRuledOut(column.name()))
        .filter(
            column ->
                source.columns().stream().filter(it -> it.name().equals(column.name())).count()
                    == 1)
        .sorted(comparing(column -> column.toColumn(null), TimeColumns.LIKELIEST_FIRST))
        .toList();
  }

  private static boolean isTyped(SourceColumn column) {
    return column.family() != TypeFamily.TEXT && column.family() != TypeFamily.NUMBER;
  }

  /** The columns whose first rows show that they hold no times. */
  private static List<SourceColumn> sample(
      SqlSession session, RowSource source, List<SourceColumn> columns) throws SQLException {
    SqlSyntax syntax = session.syntax();
    StringJoiner values = new StringJoiner(", ");
    StringJoiner counts = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      SourceColumn column = columns.get(i);
      String value = "value" + i;
      boolean isNumber = column.family() == TypeFamily.NUMBER;
      values.add(
          (isNumber ? syntax.approximate(column.sql()) : "trim(" + syntax.text(column.sql()) + ")")
              + " AS "
              + value);
      counts.add(
          "count(CASE WHEN %s THEN 1 END), count(CASE WHEN %s THEN 1 END)"
              .formatted(
                  isNumber ? value + " > 0" : "%1$s <> '' AND %1$s <> '0'".formatted(value),
                  isNumber
                      ? value + " >= " + TimeValues.FIRST_DAY_NUMBER
                      : syntax.matches(
                          value,
                          "[0-9]{4}-[0-9]{2}(-[0-9]{2}.*)?"
                              + (isLikely(column) ? "|[0-9]{8}[0-9.]*" : ""))));
    }
    String sql =
        "SELECT %s FROM (SELECT %s FROM %s %s) AS first_rows"
            .formatted(counts, values, source.sql(), syntax.limit(SAMPLED_ROWS));
    try {
      return session
          .reusableRows(
              sql,
              row -> {
                List<SourceColumn> ruledOut = new ArrayList<>();
                for (int i = 0; i < columns.size(); i++) {
                  long filled = row.getLong(2 * i + 1);
                  if (filled == 0
                      ? !isLikely(columns.get(i))
                      : 2 * row.getLong(2 * i + 2) < filled) {
                    ruledOut.add(columns.get(i));
                  }
                }
                return ruledOut;
              })
          .get(0);
    } catch (SQLException e) {
      var unused = session.explainIfRecoverable(e).orElseThrow(() -> e);
      return columns.stream().filter(column -> !isLikely(column)).toList();
    }
  }
}
