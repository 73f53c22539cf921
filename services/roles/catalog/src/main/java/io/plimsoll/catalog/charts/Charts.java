package io.plimsoll.catalog.charts;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.ColumnMapRows;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.history.ProvisionalReadings;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.catalog.verdicts.ResultRows;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.core.rules.RuleType;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.verdicts.AutoBacktestDays;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.runtime.schedules.Holidays;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Draws a container's charts, with the same few queries however many there are. */
public final class Charts {
  private final Database database;
  private final Clock clock;

  public Charts(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Groups have no single line, and a missing load has no value. */
  public static boolean exists(Rule rule) {
    Series series = rule.assertion().series();
    return Backtest.supports(series) || series.segments() != null || series.isReconciled();
  }

  public Chart draw(StoredContainer container, ChartRequest request) {
    Segments segments = request.series().segments();
    StoredCheck check = request.check();
    if (segments != null && check != null) {
      return SegmentChart.of(
          database.read(handle -> new ResultRows(handle).latest(check.id())).orElse(null),
          check.id(),
          segments,
          today(container, Calendar.BUSINESS_DATE));
    }
    if (request.series().metric() == Metric.NEW_ROWS) {
      return newRows(container, request).orElseGet(() -> total(container, request.span()));
    }
    if (!request.series().isReconciled()) {
      Backtest.requireSupported(request.series());
    }
    return drawAll(container, List.of(request)).get(0);
  }

  /** The container's row count, without limits. */
  public Chart total(StoredContainer container, ChartRequest.Span span) {
    return draw(container, ChartRequest.tracked(Series.ROW_COUNT, null, span));
  }

  /** The chart of an {@code auto} check. Empty if the container's rows are not known by day. */
  public Optional<Chart> newRows(StoredContainer container, ChartRequest request) {
    List<SummaryRows.DayView> days =
        database.read(
            handle ->
                new SummaryRows(handle)
                    .oldestFirst(container.id(), request.series(), Calendar.BUSINESS_DATE));
    if (days.isEmpty()) {
      return Optional.empty();
    }
    Monitor monitor =
        database.read(handle -> new ContainerRows(handle).monitor(container.name())).orElseThrow();
    List<Backtest.Entry> replayed =
        AutoBacktestDays.of(
            container.name().name(),
            requireNonNull(request.rule()).assertion(),
            database.read(handle -> new SummaryRows(handle).withUnknownDays(container.id(), days)),
            Holidays.businessCalendarOf(monitor, today(container, Calendar.UTC_DAY)),
            database.read(handle -> new ColumnMapRows(handle).evenness(container.id())));
    Long checkId = request.check() == null ? null : request.check().id();
    NewRowsChart chart =
        database.read(
            handle -> {
              ChartRows rows = new ChartRows(handle, container.id());
              return checkId == null
                  ? new NewRowsChart(days, replayed, List.of(), List.of())
                  : new NewRowsChart(
                      days, replayed, rows.endingDays(List.of(checkId)), rows.occurrences(checkId));
            });
    return Optional.of(
        chart.draw(request.span().groupBy(), reportDate(container, request), checkId));
  }

  /** Each request's series must have one value a day. */
  public List<Chart> drawAll(StoredContainer container, List<ChartRequest> requests) {
    Sources sources = database.read(handle -> read(handle, container, requests));
    return requests.stream().map(request -> chart(container, request, sources)).toList();
  }

  private record Sources(
      BusinessCalendar businessCalendar,
      ProvisionalReadings unfinished,
      List<DaySummary> days,
      List<ChartRows.RecordedResult> endingDays,
      List<ChartRows.RecordedResult> recent,
      List<ChartRows.AnomalyDay> anomalyDays,
      List<StoredCheck> checks) {}

  private Sources read(Handle handle, StoredContainer container, List<ChartRequest> requests) {
    ChartRows rows = new ChartRows(handle, container.id());
    LocalDate lastDay =
        requests.stream()
            .map(it -> reportDate(container, it))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    Monitor monitor = new ContainerRows(handle).monitor(container.name()).orElseThrow();
    List<ChartRows.AnomalyDay> anomalyDays = rows.anomalyDays();
    return new Sources(
        Holidays.businessCalendarOf(monitor, today(container, Calendar.UTC_DAY)),
        ProvisionalReadings.of(database, container.id(), monitor, clock.instant()),
        new SummaryRows(handle)
            .oldestFirst(container, requests.stream().map(ChartRequest::series).collect(toSet())),
        rows.endingDays(
            checkIds(
                requests, it -> it.isLearned() || it.isMetricRule() || it.series().isReconciled())),
        rows.recent(
            checkIds(requests, ChartRequest::isMetricRule),
            lastDay.plusDays(1).atStartOfDay(UTC).toInstant()),
        anomalyDays,
        anomalyDays.isEmpty() || requests.stream().allMatch(ChartRequest::ownAnomalies)
            ? List.of()
            : new CheckRows(handle).all(container.id()));
  }

  private Chart chart(StoredContainer container, ChartRequest request, Sources sources) {
    Series series = request.series();
    LocalDate reportDate = reportDate(container, request);
    Long checkId = request.check() == null ? null : request.check().id();
    List<DaySummary> days =
        sources.days().stream()
            .filter(
                it ->
                    it.day().calendar() == request.calendar()
                        && it.series().equals(series)
                        && !it.day().date().isAfter(reportDate))
            .toList();
    Set<Long> raising =
        (request.ownAnomalies() ? Stream.ofNullable(request.check()) : sources.checks().stream())
            .filter(it -> watches(it.spec().rule(), series))
            .map(StoredCheck::id)
            .collect(toSet());
    Rule rule = request.rule();
    LimitLines lines =
        rule == null
            ? null
            : new LimitLines(
                request,
                rule,
                series.isReconciled()
                    ? null
                    : new Backtest(container.name(), rule.assertion(), sources.businessCalendar()),
                sources.unfinished(),
                of(checkId, sources.endingDays())
                    .collect(
                        toMap(
                            ChartRows.RecordedResult::measuredAt,
                            it -> it,
                            (first, rerun) -> rerun)));
    boolean awaited =
        series.isTrackable()
            && reportDate.equals(today(container, request.calendar()))
            && (container.settings().trackingOf(series).on()
                || (request.check() != null
                    && request.check().spec().status() == CheckStatus.ACTIVE));
    return new Chart(
        kindOf(series),
        unitOf(series),
        series.aggregate().noun(),
        request.span().groupBy().label(),
        reportDate,
        request.calendar().label(),
        checkId,
        request.isLearned(),
        new ChartPoints(
                request,
                reportDate,
                days,
                lines,
                sources.anomalyDays().stream()
                    .filter(it -> raising.contains(it.checkId()))
                    .toList())
            .points(awaited ? clock.instant() : null),
        request.isMetricRule() ? recent(days, of(checkId, sources.recent())) : List.of(),
        days.isEmpty() ? null : days.get(days.size() - 1).day().date());
  }

  private static boolean watches(Rule rule, Series series) {
    return rule.assertion().series().equals(series)
        || (rule.type() == RuleType.AUTO && series.equals(Series.ROW_COUNT));
  }

  /** Results expire before history does, so each day's last value makes up for those that have. */
  private static List<Chart.Measure> recent(
      List<DaySummary> days, Stream<ChartRows.RecordedResult> results) {
    Map<Instant, Chart.Measure> byTime = new TreeMap<>();
    days.forEach(
        day -> byTime.put(day.lastAt(), new Chart.Measure(day.lastAt(), day.last(), null)));
    results.forEach(
        it ->
            byTime.put(
                it.measuredAt(),
                new Chart.Measure(it.measuredAt(), it.observed(), it.outcome().label())));
    return byTime.values().stream().skip(Math.max(0, byTime.size() - ChartRows.RECENT)).toList();
  }

  private static Stream<ChartRows.RecordedResult> of(
      @Nullable Long checkId, List<ChartRows.RecordedResult> results) {
    return results.stream().filter(it -> Objects.equals(it.checkId(), checkId));
  }

  private static List<Long> checkIds(List<ChartRequest> requests, Predicate<ChartRequest> wanted) {
    return requests.stream()
        .filter(wanted)
        .flatMap(it -> Stream.ofNullable(it.check()))
        .map(StoredCheck::id)
        .toList();
  }

  private static String kindOf(Series series) {
    return series.equals(Series.ROW_COUNT)
        ? "volume"
        : series.equals(Series.STALENESS) ? "freshness" : "metric";
  }

  private static String unitOf(Series series) {
    return series.equals(Series.STALENESS)
        ? "milliseconds"
        : series.aggregate().unit() == Metric.Unit.SHARE ? "share" : "number";
  }

  private LocalDate reportDate(StoredContainer container, ChartRequest request) {
    return requireNonNullElse(request.span().reportDate(), today(container, request.calendar()));
  }

  private LocalDate today(StoredContainer container, Calendar calendar) {
    return LocalDate.ofInstant(
        clock.instant(), calendar == Calendar.UTC_DAY ? UTC : container.settings().timeZone());
  }
}
