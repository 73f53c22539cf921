package io.plimsoll.catalog.history;

import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.runtime.schedules.Holidays;
import java.time.Clock;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the anomalies that checks would have opened on past days, before a change and after it.
 */
public final class AlertCounts {
  /** One container's monitor on either side of a change. */
  public record MonitorChange(Monitor before, Monitor after) {}

  /**
   * One check that the change concerns. A side on which it is not Active counts no alert.
   *
   * @param judgedDays the most days on which either side could be judged; none means that nothing
   *     is known
   */
  public record Count(String container, String check, int before, int after, int judgedDays) {}

  /** The sums, and the checks that they come from. */
  public record Report(int days, int before, int after, List<Count> checks) {}

  private record Totals(int alerts, int judgedDays) {}

  private final Database database;
  private final Backtests backtests;
  private final Clock clock;

  public AlertCounts(Database database, Backtests backtests, Clock clock) {
    this.database = database;
    this.backtests = backtests;
    this.clock = clock;
  }

  /**
   * Older days still serve as baselines. AI Managed checks are left out: their past limits are not
   * kept.
   */
  public Report over(int days, List<MonitorChange> changes) {
    List<Count> counts = changes.stream().flatMap(change -> countsOf(change, days)).toList();
    return new Report(
        days,
        counts.stream().mapToInt(Count::before).sum(),
        counts.stream().mapToInt(Count::after).sum(),
        counts);
  }

  private Stream<Count> countsOf(MonitorChange change, int days) {
    Map<String, Assertion> before = assertionsOf(change.before());
    Map<String, Assertion> after = assertionsOf(change.after());
    boolean sameQuietDays = change.before().quietPeriods().equals(change.after().quietPeriods());
    return Stream.concat(after.keySet().stream(), before.keySet().stream())
        .distinct()
        .filter(name -> !(sameQuietDays && Objects.equals(before.get(name), after.get(name))))
        .map(
            name -> {
              Totals was = totals(change.before(), before.get(name), days);
              Totals would = totals(change.after(), after.get(name), days);
              return new Count(
                  change.after().container().toString(),
                  name,
                  was.alerts(),
                  would.alerts(),
                  Math.max(was.judgedDays(), would.judgedDays()));
            });
  }

  /**
   * As in life, a run of bad days is one anomaly, which only a pass ends, and a quiet day alerts
   * nobody.
   */
  private Totals totals(Monitor monitor, @Nullable Assertion assertion, int days) {
    StoredContainer container =
        database.read(handle -> new ContainerRows(handle).find(monitor.container())).orElse(null);
    if (container == null || assertion == null || !Backtest.supports(assertion.series())) {
      return new Totals(0, 0);
    }
    LocalDate today = LocalDate.ofInstant(clock.instant(), monitor.settings().timeZone());
    BusinessCalendar businessCalendar = Holidays.businessCalendarOf(monitor, today);
    int alerts = 0;
    int judged = 0;
    boolean alerted = false;
    for (Backtest.Entry day : backtests.replay(container.id(), monitor, assertion)) {
      Outcome outcome = day.finding().outcome();
      if (outcome.isJudged() && day.date().isAfter(today.minusDays(days))) {
        boolean heard = outcome.isAnomalous() && (alerted || !businessCalendar.isQuiet(day.date()));
        alerts += heard && !alerted ? 1 : 0;
        alerted = heard;
        judged++;
      }
    }
    return new Totals(alerts, judged);
  }

  private static Map<String, Assertion> assertionsOf(Monitor monitor) {
    Map<String, Assertion> assertions = new LinkedHashMap<>();
    monitor.checks().stream()
        .filter(check -> check.learner() == null)
        .forEach(check -> assertions.put(check.reference().name(), check.assertion()));
    return assertions;
  }
}
