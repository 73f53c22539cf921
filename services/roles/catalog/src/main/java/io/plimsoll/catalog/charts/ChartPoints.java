package io.plimsoll.catalog.charts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.verdicts.Outcome;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a series' days into a chart's points. It reads nothing itself. */
final class ChartPoints {
  private final ChartRequest request;
  private final LocalDate reportDate;
  private final List<DaySummary> days;
  private final @Nullable LimitLines lines;
  private final Map<LocalDate, Set<Long>> anomalies;

  /** Takes the days up to the report date, oldest first. */
  ChartPoints(
      ChartRequest request,
      LocalDate reportDate,
      List<DaySummary> days,
      @Nullable LimitLines lines,
      List<ChartRows.AnomalyDay> anomalyDays) {
    this.request = request;
    this.reportDate = reportDate;
    this.days = days;
    this.lines = lines;
    this.anomalies =
        anomalyDays.stream()
            .filter(it -> !it.day(request.calendar()).isAfter(reportDate))
            .collect(
                groupingBy(
                    it -> periodOf(it.day(request.calendar())),
                    Collectors.mapping(ChartRows.AnomalyDay::anomalyId, toSet())));
  }

  /**
   * From the first period that has a value on.
   *
   * @param awaitedAt the time now, if the report date is today and a measurement can still come
   */
  List<Chart.Point> points(@Nullable Instant awaitedAt) {
    List<LocalDate> periods = request.span().groupBy().periodsThrough(reportDate);
    NavigableMap<LocalDate, DaySummary> closing = new TreeMap<>();
    days.forEach(day -> closing.put(periodOf(day.day().date()), day));
    Map<LocalDate, Chart.Bounds> bounds = bounds(closing.tailMap(periods.get(0), true));
    List<Chart.Point> points = new ArrayList<>();
    for (LocalDate period : periods) {
      DaySummary day = closing.get(period);
      Chart.Bounds limits =
          bounds.getOrDefault(period, lines == null ? Chart.Bounds.NONE : lines.fixed());
      if (points.isEmpty() && (day == null || lacksPreviousValue(limits))) {
        continue;
      }
      DaySummary last = days.get(days.size() - 1);
      boolean recording =
          awaitedAt != null
              && period.equals(periodOf(reportDate))
              && last.day().date().isBefore(reportDate);
      if (awaitedAt != null && recording && day == null && lines != null) {
        limits = lines.on(provisionalSummary(last, awaitedAt)).unjudged();
      }
      points.add(point(period, day, closing.lowerEntry(period), limits, recording));
    }
    return points;
  }

  private Map<LocalDate, Chart.Bounds> bounds(Map<LocalDate, DaySummary> drawn) {
    Map<LocalDate, Chart.Bounds> bounds = new HashMap<>();
    if (lines != null) {
      for (DaySummary day : days) {
        LocalDate period = periodOf(day.day().date());
        if (day.equals(drawn.get(period))) {
          bounds.put(period, lines.on(day));
        } else {
          lines.skip(day);
        }
      }
    }
    return bounds;
  }

  /** A Metric check's chart of changes starts from the second measurement. */
  private boolean lacksPreviousValue(Chart.Bounds limits) {
    return request.isMetricRule() && Outcome.NOT_ASSERTED.label().equals(limits.outcome());
  }

  /** Any value will do to find the limits that today's will be held to. */
  private DaySummary provisionalSummary(DaySummary last, Instant now) {
    return new DaySummary(
        last.container(),
        last.series(),
        last.day().on(reportDate),
        last.last(),
        1,
        last.last(),
        now);
  }

  private Chart.Point point(
      LocalDate period,
      @Nullable DaySummary day,
      Map.@Nullable Entry<LocalDate, DaySummary> previous,
      Chart.Bounds limits,
      boolean recording) {
    long count = request.isMetricRule() ? 0 : anomalies.getOrDefault(period, Set.of()).size();
    if (day == null) {
      return new Chart.Point(period.toString(), null, null, limits, count, null, null, recording);
    }
    return new Chart.Point(
        period.toString(),
        day.last(),
        previous == null ? null : Numbers.plain(day.last().subtract(previous.getValue().last())),
        limits,
        count,
        day.lastAt(),
        request.series().equals(Series.STALENESS)
            ? day.lastAt().minusMillis(day.last().longValue())
            : null,
        recording);
  }

  private LocalDate periodOf(LocalDate date) {
    return request.span().groupBy().startOf(date);
  }
}
