package io.plimsoll.catalog.charts;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The chart of an {@code auto} check: the rows of each day, by the day that they are dated. Its
 * values come from history and not from results, whose numbers may be totals or lost rows.
 */
final class NewRowsChart {
  static final String KIND = "new_rows";

  /** An anomaly is looked for on this many days before it occurred. */
  private static final int DAYS_BEHIND = 100;

  private final NavigableMap<LocalDate, Chart.Point> days = new TreeMap<>();
  private final Map<LocalDate, Set<Long>> anomalies = new HashMap<>();

  /**
   * Gives each day the limits that it was judged by or, failing that, those of a backtest.
   *
   * @param replayed the backtest of the stored days
   */
  NewRowsChart(
      List<SummaryRows.DayView> stored,
      List<Backtest.Entry> replayed,
      List<ChartRows.RecordedResult> results,
      List<AnomalyView> occurrences) {
    for (Backtest.Entry day : replayed) {
      Finding finding = day.finding();
      put(
          day.date(),
          requireNonNull(finding.observed()),
          Chart.Bounds.of(finding.limits(), null, finding.baseline(), finding.outcome()));
    }
    Map<Instant, ChartRows.RecordedResult> byTime = new HashMap<>();
    results.forEach(it -> byTime.put(it.measuredAt(), it));
    for (SummaryRows.DayView day : stored) {
      ChartRows.RecordedResult then = byTime.get(day.lastAt());
      if (then != null && then.limits() != null && then.observed().compareTo(day.last()) == 0) {
        put(
            day.date(),
            day.last(),
            Chart.Bounds.of(then.limits(), null, then.baseline(), then.outcome()));
      }
    }
    occurrences.forEach(this::place);
  }

  /** An anomaly belongs to the days of its details. A day that is overdue has no rows yet. */
  private void place(AnomalyView anomaly) {
    for (LocalDate day : daysOf(anomaly)) {
      anomalies.computeIfAbsent(day, it -> new HashSet<>()).add(anomaly.id());
      if (!days.containsKey(day) && isEmpty(anomaly, day)) {
        put(day, BigDecimal.ZERO, Chart.Bounds.of(null, null, anomaly.baseline(), Outcome.FAILED));
      }
    }
  }

  /** Where no detail has a day, those that its sentences name. */
  private static List<LocalDate> daysOf(AnomalyView anomaly) {
    List<LocalDate> days =
        anomaly.details().stream().flatMap(it -> Stream.ofNullable(it.day())).toList();
    if (!days.isEmpty()) {
      return days;
    }
    LocalDate seen = LocalDate.ofInstant(anomaly.lastSeenAt(), UTC);
    return seen.minusDays(DAYS_BEHIND)
        .datesUntil(seen.plusDays(2))
        .filter(day -> anomaly.message().contains(" for " + Wording.day(day)))
        .toList();
  }

  private static boolean isEmpty(AnomalyView anomaly, LocalDate day) {
    return anomaly.details().stream()
            .filter(
                it ->
                    day.equals(it.day()) && it.column() == null && it.measure().equals(Detail.ROWS))
            .anyMatch(it -> it.trend() != null && it.trend().observed() == 0)
        || anomaly.message().contains(" got " + Wording.rows(0) + " for " + Wording.day(day));
  }

  private void put(LocalDate day, BigDecimal rows, Chart.Bounds bounds) {
    days.put(day, new Chart.Point(day.toString(), rows, null, bounds, 0, null, null, false));
  }

  /** A period longer than a day has the sum of its days, and no limits. */
  Chart draw(ChartPeriod groupBy, LocalDate reportDate, @Nullable Long checkId) {
    List<LocalDate> starts = groupBy.periodsThrough(reportDate);
    List<Chart.Point> points = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      LocalDate start = starts.get(i);
      LocalDate end = i + 1 < starts.size() ? starts.get(i + 1) : reportDate.plusDays(1);
      List<Chart.Point> within = List.copyOf(days.subMap(start, end).values());
      if (!points.isEmpty() || !within.isEmpty()) {
        points.add(
            new Chart.Point(
                start.toString(),
                within.stream()
                    .map(it -> requireNonNull(it.value()))
                    .reduce(BigDecimal::add)
                    .orElse(null),
                null,
                groupBy == ChartPeriod.DAY && !within.isEmpty()
                    ? within.get(0).bounds()
                    : Chart.Bounds.NONE,
                start
                    .datesUntil(end)
                    .flatMap(day -> anomalies.getOrDefault(day, Set.of()).stream())
                    .distinct()
                    .count(),
                null,
                null,
                false));
      }
    }
    return new Chart(
        KIND,
        "number",
        "rows of each " + groupBy.label(),
        groupBy.label(),
        reportDate,
        Calendar.BUSINESS_DATE.label(),
        checkId,
        true,
        points,
        List.of(),
        days.floorKey(reportDate));
  }
}
