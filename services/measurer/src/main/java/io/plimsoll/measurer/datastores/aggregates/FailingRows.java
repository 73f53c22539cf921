package io.plimsoll.measurer.datastores.aggregates;

import static java.util.stream.Collectors.joining;

import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the query that lists the rows which a metric counts against a container. */
final class FailingRows {
  /** A longer one, as over thousands of files, would be dropped on its way to the reader. */
  private static final int LONGEST_SOURCE = 64 * 1024;

  private static final String DUPLICATES =
      """
      SELECT * FROM (
      SELECT *, count(*) OVER (PARTITION BY %s) AS plimsoll_copies FROM %s
      ) AS counted WHERE plimsoll_copies > 1%s\
      """;

  private FailingRows() {}

  /** Null if no single row can be blamed. */
  static @Nullable String of(Binding binding, Source source, Syntax syntax) {
    if (source.sql().length() > LONGEST_SOURCE) {
      return null;
    }
    UnaryOperator<String> where = test -> "SELECT * FROM " + binding.rowsOf(source, test);
    return switch (binding.metric()) {
      case NULL_COUNT, NULL_RATIO -> where.apply(binding.field().sql() + " IS NULL");
      case INVALID_COUNT -> where.apply(RowTests.isInvalid(binding, syntax));
      case UNMATCHED_COUNT, UNMATCHED_DISTINCT_COUNT ->
          where.apply(RowTests.isUnlisted(binding, syntax));
      case MATCH_RATIO ->
          where.apply("CASE WHEN " + binding.condition() + " THEN 1 ELSE 0 END = 0");
      case DUPLICATE_COUNT, DUPLICATE_RATIO -> duplicates(binding, source);
      case ROW_COUNT,
          STALENESS,
          ROWS_WRITTEN,
          ROWS_UNACCOUNTED,
          LATENESS,
          SIZE_BYTES,
          DISTINCT_COUNT,
          DISTINCT_RATIO,
          MIN,
          MAX,
          AVG,
          SUM,
          GROUP_COUNT,
          GROUP_SIZE,
          SEGMENT_SIZE,
          ROW_VALUE ->
          null;
    };
  }

  /** A lone NULL is no distinct value, so it counts as a duplicate too. */
  private static String duplicates(Binding binding, Source source) {
    return DUPLICATES.formatted(
        Stream.concat(binding.groupBy().stream(), binding.fields().stream())
            .map(Field::sql)
            .distinct()
            .collect(joining(", ")),
        binding.rowsOf(source),
        binding.fields().size() == 1 ? " OR " + binding.field().sql() + " IS NULL" : "");
  }
}
