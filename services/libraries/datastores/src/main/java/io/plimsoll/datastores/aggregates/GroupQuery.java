package io.plimsoll.datastores.aggregates;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.aggregates.metrics.BoundSeries;
import io.plimsoll.datastores.aggregates.metrics.MetricSql;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes an aggregate for each group. The engine counts and ranks them, and sends only the first.
 */
record GroupQuery(BoundSeries bound, RowSource source, SqlSyntax syntax) {
  /** Engines limit how many queries a UNION joins. */
  private static final int SELECTIONS_AT_ONCE = 100;

  private static final String GROUPS =
      """
      WITH plimsoll_groups AS (
      SELECT %s, %s AS plimsoll_value, %s AS plimsoll_divisor, %s(*) AS plimsoll_rows
      FROM %s
      GROUP BY %s)
      """;

  private static final String SELECTION =
      """
      SELECT %s, total, place, plimsoll_value, plimsoll_divisor, %s FROM (
        SELECT first_groups.*, row_number() OVER (ORDER BY %4$s) AS place,
          (SELECT count(*) FROM plimsoll_groups WHERE %3$s) AS total
        FROM (SELECT * FROM plimsoll_groups WHERE %3$s ORDER BY %4$s %5$s) AS first_groups) AS ranked
      """;

  private static final int FIRST_KEY = 6;
  private static final String VALUE = "plimsoll_value";
  private static final String DIVISOR = "plimsoll_divisor";

  /** The first few of the groups that pass a test. */
  private record Selection(String test, String order, int most) {}

  /** A group that was sent, and how many its selection has in all. */
  private record Sent(int selection, long total, long place, GroupValue part) {}

  MeasuredValue measure(SqlSession session) throws SQLException {
    List<Range> limits = bound.seriesRequest().limits();
    boolean keeps = bound.seriesRequest().keepsGroups();
    List<Selection> selections = new ArrayList<>();
    limits.forEach(
        range ->
            selections.add(
                new Selection(breaks(range), furthestFirst(range), Breakdown.MAX_LISTED)));
    selections.add(
        new Selection(
            VALUE + " IS NOT NULL", "plimsoll_rows DESC", keeps ? Breakdown.MAX_KEPT : 1));
    if (bound.metric().unit() == Metric.Unit.NUMBER) {
      // Reading such a group refuses the series.
      selections.add(
          new Selection("NOT (" + syntax.isFiniteNumber(VALUE) + ")", "plimsoll_rows", 1));
    }
    List<Sent> all = new ArrayList<>();
    for (int first = 0; first < selections.size(); first += selectionsAtOnce()) {
      all.addAll(session.rows(sql(selections, first), this::read));
    }
    Map<Integer, List<Sent>> sent =
        all.stream().sorted(comparingLong(Sent::place)).collect(groupingBy(Sent::selection));
    List<Breakdown.Tally> tallies = new ArrayList<>();
    for (Range range : limits) {
      List<Sent> broken = sent.getOrDefault(tallies.size(), List.of());
      // The engine's ranking may have been in floating point.
      Comparator<GroupValue> byExcess = comparing(part -> range.excess(part.value()));
      tallies.add(
          new Breakdown.Tally(
              range,
              total(broken),
              broken.stream().map(Sent::part).sorted(byExcess.reversed()).toList()));
    }
    List<Sent> largest = sent.getOrDefault(limits.size(), List.of());
    return MeasuredValue.of(bound.series(), Ratio.of(total(largest)), ValueSource.EXACT)
        .with(new Breakdown(tallies, keeps ? largest.stream().map(Sent::part).toList() : List.of()))
        .with(formula().failingRows().evidence(sql(selections, 0), bound, source));
  }

  private String sql(List<Selection> selections, int first) {
    MetricSql formula = formula();
    StringJoiner sql =
        new StringJoiner(
            "UNION ALL\n",
            GROUPS.formatted(
                eachKey((field, key) -> representative(field) + " AS " + key),
                formula.numerator(),
                requireNonNullElse(formula.denominator(), "1"),
                syntax.count(),
                bound.rowsOf(source),
                eachKey((field, key) -> field.sql())),
            "");
    for (int i = first; i < Math.min(selections.size(), first + selectionsAtOnce()); i++) {
      Selection selection = selections.get(i);
      sql.add(
          SELECTION.formatted(
              i,
              eachKey((field, key) -> syntax.truncated(syntax.text(key))),
              selection.test(),
              selection.order() + ", " + eachKey((field, key) -> key),
              syntax.limitOrdered(selection.most())));
    }
    return sql.toString().strip();
  }

  /** Each reads the groups twice. */
  private int selectionsAtOnce() {
    return Math.min(SELECTIONS_AT_ONCE, syntax.queriesAtOnce() / 2);
  }

  private MetricSql formula() {
    return MetricSql.of(bound, null, syntax);
  }

  /**
   * Where a collation makes one group of 'a' and 'A', its key must not depend on which came first.
   */
  private String representative(SourceColumn field) {
    return field.family() == TypeFamily.TEXT
        ? "min(" + syntax.text(field.sql()) + ")"
        : field.sql();
  }

  private String breaks(Range range) {
    boolean strict = range.ends() == Range.Ends.EXCLUSIVE;
    String within =
        Stream.concat(
                Stream.ofNullable(range.min()).map(min -> compared(strict ? ">" : ">=", min)),
                Stream.ofNullable(range.max()).map(max -> compared(strict ? "<" : "<=", max)))
            .collect(joining(" AND ", "(", ")"));
    return range.ends() == Range.Ends.OUTSIDE ? within : "NOT " + within;
  }

  private String compared(String operator, BigDecimal limit) {
    return formula().denominator() == null
        ? syntax.compare(VALUE, operator, limit)
        : syntax.compareQuotient(VALUE, DIVISOR, operator, limit);
  }

  private String furthestFirst(Range range) {

    String value =
        formula().denominator() == null
            ? VALUE
            : "%s / nullif(%s, 0)"
                .formatted(syntax.approximate(VALUE), syntax.approximate(DIVISOR));
    BigDecimal min = range.min();
    BigDecimal max = range.max();
    if (min == null || max == null) {
      return min == null ? value + " DESC" : value;
    }
    return "abs(%s - (%s)) DESC"
        .formatted(
            syntax.approximate(value), min.add(max).divide(BigDecimal.valueOf(2)).toPlainString());
  }

  private Sent read(ResultSet row) throws SQLException {
    List<@Nullable String> values = new ArrayList<>();
    for (SourceColumn field : bound.groupBy()) {
      values.add(normalized(field, row.getString(FIRST_KEY + values.size())));
    }
    BigDecimal value = MetricSql.decimal(requireNonNull(syntax.printed(row, 4)), bound.series());
    return new Sent(
        row.getInt(1),
        row.getLong(2),
        row.getLong(3),
        new GroupValue(
            GroupValue.keyOf(values), Ratio.of(value).dividedBy(Ratio.of(row.getLong(5)))));
  }

  /** 1.50 and 1.5 are one group, today and tomorrow. */
  private static @Nullable String normalized(SourceColumn field, @Nullable String text) {
    try {
      return text == null || field.family() != TypeFamily.NUMBER
          ? text
          : Numbers.parse("key", text).toPlainString();
    } catch (InvalidInputException notAPlainNumber) {
      return text;
    }
  }

  private String eachKey(BiFunction<SourceColumn, String, String> sql) {
    return IntStream.range(0, bound.groupBy().size())
        .mapToObj(i -> sql.apply(bound.groupBy().get(i), "plimsoll_key" + i))
        .collect(joining(", "));
  }

  private static long total(List<Sent> selection) {
    return selection.isEmpty() ? 0 : selection.get(0).total();
  }
}
