package io.plimsoll.datastores.aggregates.columns;

import io.plimsoll.core.columns.Categories;
import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.Statistic;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Makes days out of the rows of both statements. Their parts may have seen different samples, or a
 * table that grew in between, so each is scaled to the rows that were counted by the hour.
 */
final class ProfileBuilder {
  private static final int HOURS = 24;
  private static final Set<Statistic> LOGARITHMS = Set.of(Statistic.LOG_SUM, Statistic.LOG_SQUARES);

  private record Cell(int place, LocalDate day) {}

  private final NavigableMap<LocalDate, List<Long>> hours = new TreeMap<>();
  private final Set<LocalDate> timed = new HashSet<>();
  private final Map<LocalDate, StatisticsSql.Row> distinctRows = new HashMap<>();
  private final Map<Integer, Map<LocalDate, StatisticsSql.Row>> columns = new HashMap<>();
  private final Map<Integer, Long> distinctInAll = new HashMap<>();
  private final Set<Integer> listed = new HashSet<>();
  private final Map<Cell, List<ValuesSql.Row>> values = new HashMap<>();

  void add(StatisticsSql.Row row) {
    switch (row.part()) {
      case COLUMN ->
          columns.computeIfAbsent(row.place(), place -> new HashMap<>()).put(row.day(), row);
      case ALL_DAYS -> distinctInAll.put(row.place(), row.count());
      case DISTINCT_ROWS -> distinctRows.put(row.day(), row);
      case HOUR -> {
        hours
            .computeIfAbsent(row.day(), day -> new ArrayList<>(Collections.nCopies(HOURS, 0L)))
            .set(row.place(), row.count());
        if (row.numbers().get(0) > 0) {
          timed.add(row.day());
        }
      }
    }
  }

  void addValues(List<ProfiledColumn> categories, List<ValuesSql.Row> rows) {
    categories.forEach(column -> listed.add(column.place()));
    rows.forEach(
        row ->
            values
                .computeIfAbsent(new Cell(row.place(), row.day()), cell -> new ArrayList<>())
                .add(row));
  }

  /** Text or numbers that are mostly times count as times. */
  ColumnSummary.Kind kindOf(ProfiledColumn column) {
    return 2 * sum(column, 0) > sum(column, Statistic.FILLED)
        ? ColumnSummary.Kind.TIME
        : column.kind();
  }

  /** Judges by all the days that were read. */
  boolean looksLikeCategory(ProfiledColumn column) {
    double filled = sum(column, Statistic.FILLED);
    return filled > 0
        && Categories.includes(
            column.name(),
            kindOf(column),
            (long) filled,
            distinctInAll.getOrDefault(column.place(), 0L),
            sum(column, Statistic.LENGTH_SUM) / filled);
  }

  List<DayProfile> days(List<ProfiledColumn> summarised) {
    List<ColumnSummary.Kind> kinds = summarised.stream().map(this::kindOf).toList();
    List<DayProfile> days = new ArrayList<>();
    hours.forEach(
        (day, byHour) -> {
          long rows = byHour.stream().mapToLong(Long::longValue).sum();
          StatisticsSql.Row distinct = distinctRows.get(day);
          days.add(
              new DayProfile(
                  day,
                  rows,
                  distinct == null
                      ? rows
                      : Math.min(
                          rows, Math.round(distinct.numbers().get(0) * scale(rows, distinct))),
                  timed.contains(day) ? List.copyOf(byHour) : List.of(),
                  IntStream.range(0, kinds.size())
                      .mapToObj(i -> summary(summarised.get(i), kinds.get(i), day, rows))
                      .toList()));
        });
    return days;
  }

  private ColumnSummary summary(
      ProfiledColumn column, ColumnSummary.Kind kind, LocalDate day, long rows) {
    StatisticsSql.Row row = rowsOf(column).get(day);
    Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);
    List<Statistic> order = StatisticsSql.statisticsOf(kind);
    for (int i = 0; row != null && i < order.size(); i++) {
      double number = row.numbers().get(i + 1) * scale(rows, row);
      if (number != 0) {
        statistics.put(
            order.get(i), LOGARITHMS.contains(order.get(i)) ? number : Math.rint(number));
      }
    }
    return new ColumnSummary(
        column.name(),
        kind,
        statistics,
        listed.contains(column.place())
            ? valuesOf(column, day, statistics.getOrDefault(Statistic.FILLED, 0.0))
            : null);
  }

  /** Rounds the running total, so that a complete list adds up to the filled rows. */
  private Map<String, Long> valuesOf(ProfiledColumn column, LocalDate day, double filled) {
    Map<String, Long> counts = new LinkedHashMap<>();
    long seen = 0;
    long given = 0;
    for (ValuesSql.Row row : values.getOrDefault(new Cell(column.place(), day), List.of())) {
      seen += row.count();
      long due = Math.round(seen * filled / row.filled());
      counts.merge(column.shown(row.value()), due - given, Long::sum);
      given = due;
    }
    return counts;
  }

  private double sum(ProfiledColumn column, Statistic statistic) {
    int index = StatisticsSql.statisticsOf(column.kind()).indexOf(statistic);
    return index < 0 ? 0 : sum(column, index + 1);
  }

  private double sum(ProfiledColumn column, int index) {
    return rowsOf(column).values().stream().mapToDouble(row -> row.numbers().get(index)).sum();
  }

  private Map<LocalDate, StatisticsSql.Row> rowsOf(ProfiledColumn column) {
    return columns.getOrDefault(column.place(), Map.of());
  }

  private static double scale(long rows, StatisticsSql.Row part) {
    return part.count() == 0 ? 1 : (double) rows / part.count();
  }
}
