package io.plimsoll.app.trycommand;

import static java.util.Objects.requireNonNull;

import io.plimsoll.app.backtest.BacktestReport;
import io.plimsoll.app.backtest.CheckSelector;
import io.plimsoll.app.backtest.LocalBacktest;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.verdicts.DayResult;
import io.plimsoll.runtime.settings.Retention;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the default {@code dynamicThreshold} makes of a table's rebuilt history.
 *
 * @param days how many it has, up to yesterday or to the last with rows
 * @param judged on how many of them there was enough history
 */
record TableBacktest(TableResult.Counted counts, int days, long judged, List<Incident> incidents) {
  /** A day that looks wrong. */
  record Incident(LocalDate date, long rows, long expected) {
    String sentence() {
      return "%s, where about %s expected."
          .formatted(
              rows == 0
                  ? "No rows came"
                  : (rows < expected ? "Only " : "") + TextTable.counted(rows, "row") + " came",
              String.format(Locale.ROOT, expected == 1 ? "%,d was" : "%,d were", expected));
    }
  }

  static TableBacktest of(TableResult.Counted counts) {
    LocalDate last =
        counts.lastDay().equals(counts.today()) ? counts.today().minusDays(1) : counts.lastDay();
    SortedMap<LocalDate, Optional<BigDecimal>> totals = new TreeMap<>();
    counts
        .rows()
        .totalsThrough(last, Retention.DEFAULT.historyDays())
        .forEach((day, total) -> totals.put(day, Optional.of(BigDecimal.valueOf(total))));
    List<DayResult> days =
        new LocalBacktest(
                new ContainerName("try", counts.table()),
                CheckSelector.standard().spec().rule().assertion(),
                BusinessCalendar.PLAIN)
            .ofValues(totals);
    List<Incident> incidents =
        days.stream()
            .filter(BacktestReport::isAlarm)
            .map(day -> incident(day, counts.rows().byDay().getOrDefault(day.date(), 0L)))
            .toList();
    return new TableBacktest(
        counts, days.size(), days.stream().filter(BacktestReport::isJudged).count(), incidents);
  }

  private static Incident incident(DayResult day, long rows) {
    BigDecimal expected =
        requireNonNull(day.baseline())
            .subtract(requireNonNull(day.observed()))
            .add(BigDecimal.valueOf(rows));
    return new Incident(
        day.date(), rows, Math.max(0, expected.round(new MathContext(3)).longValue()));
  }

  String summary() {
    String finding =
        judged == 0
            ? "too few to judge, which takes over " + Forecast.HISTORY_DAYS
            : incidents.isEmpty()
                ? "none looks like an incident"
                : incidents.size() == 1
                    ? "1 looks like an incident"
                    : incidents.size() + " look like incidents";
    return "%s, and %s by %s: %s.%s"
        .formatted(
            TextTable.counted(counts.rows().total(), "row"),
            TextTable.counted(days, "day"),
            counts.column(),
            finding,
            counts.hasStopped() ? " It has had no rows since " + counts.lastDay() + "." : "");
  }
}
