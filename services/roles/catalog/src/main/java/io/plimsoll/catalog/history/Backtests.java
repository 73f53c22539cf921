package io.plimsoll.catalog.history;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.catalog.checks.CheckView;
import io.plimsoll.catalog.containers.ColumnMapRows;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.templates.Templates;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.verdicts.AutoBacktestDays;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.core.verdicts.DayResult;
import io.plimsoll.runtime.schedules.Holidays;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * Judges a check, saved or not, on each day of its series' stored history. Nothing is recorded or
 * raised.
 */
public final class Backtests {
  /** The days, oldest first. */
  public record Report(String check, List<DayResult> items) {}

  private final Database database;
  private final Containers containers;
  private final Templates templates;
  private final Clock clock;

  public Backtests(Database database, Containers containers, Templates templates, Clock clock) {
    this.containers = containers;
    this.database = database;
    this.templates = templates;
    this.clock = clock;
  }

  public Report run(Fields body) {
    DocumentValue id = body.only(CheckView.requestFields("container_id")).required("container_id");
    Monitor monitor = containers.monitorNamedBy(id);
    CheckSpec spec = templates.readCheck(body);
    return new Report(
        spec.name(),
        replay(id.whole(), monitor, spec.rule().assertion()).stream().map(DayResult::of).toList());
  }

  /** Each stored day of the assertion's series, oldest first, under the monitor's quiet periods. */
  List<Backtest.Entry> replay(long containerId, Monitor monitor, Assertion assertion) {
    BusinessCalendar calendar =
        Holidays.businessCalendarOf(monitor, LocalDate.ofInstant(clock.instant(), UTC));
    if (assertion.series().metric() == Metric.NEW_ROWS) {
      return AutoBacktestDays.of(
          Text.shortened(monitor.container().name()),
          assertion,
          database.read(
              handle -> {
                SummaryRows rows = new SummaryRows(handle);
                return rows.withUnknownDays(
                    containerId,
                    rows.oldestFirst(containerId, assertion.series(), Calendar.BUSINESS_DATE));
              }),
          calendar,
          database.read(handle -> new ColumnMapRows(handle).evenness(containerId)));
    }
    Backtest backtest = new Backtest(monitor.container(), assertion, calendar);
    List<SummaryRows.DayView> days =
        database.read(
            handle ->
                new SummaryRows(handle)
                    .oldestFirst(containerId, assertion.series(), backtest.calendar()));
    return judgeable(
            days,
            assertion.series(),
            ProvisionalReadings.of(database, containerId, monitor, clock.instant()))
        .stream()
        .map(
            day ->
                new DaySummary(
                    monitor.container(),
                    assertion.series(),
                    new Day(backtest.calendar(), day.date()),
                    day.sum(),
                    day.count(),
                    day.last(),
                    day.lastAt()))
        .map(backtest::next)
        .toList();
  }

  /**
   * Leaves out counts that the cycle took ahead of a load: today's, and one from before the
   * previous date's load.
   */
  private static List<SummaryRows.DayView> judgeable(
      List<SummaryRows.DayView> days, Series series, ProvisionalReadings provisional) {
    List<SummaryRows.DayView> kept = new ArrayList<>();
    Instant previous = Instant.MIN;
    for (SummaryRows.DayView day : days) {

      boolean overtaken =
          day.lastAt().isBefore(previous)
              && day.lastAt().plus(Duration.ofDays(1)).isAfter(previous);
      if (!day.isMeasured()
          || !(provisional.covers(series, day.date(), day.lastAt()) || overtaken)) {
        kept.add(day);
      }
      previous = day.lastAt();
    }
    return kept;
  }
}
