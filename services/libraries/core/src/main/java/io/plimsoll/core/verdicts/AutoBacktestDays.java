package io.plimsoll.core.verdicts;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.auto.AutoSettings;
import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.auto.rhythm.RhythmFinder;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.ValueSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * An {@link AutoBacktest} in the form of other backtests: it lists the days that were not judged
 * too.
 */
public final class AutoBacktestDays {
  private AutoBacktestDays() {}

  /**
   * Gives each of the days, and each day between them that lacks the rows it should have had,
   * oldest first.
   *
   * @param assertion that of an {@code auto} check
   * @param rows what each day brought; a day that is absent brought none, and one that nobody saw
   *     is {@link RhythmFinder#UNKNOWN}
   * @param columns what each day's columns show, where that is known
   */
  public static List<Backtest.Entry> of(
      String container,
      Assertion assertion,
      NavigableMap<LocalDate, Long> rows,
      BusinessCalendar calendar,
      Map<LocalDate, ColumnReport> columns) {
    if (rows.isEmpty()) {
      return List.of();
    }
    NavigableMap<LocalDate, Finding> findings = new TreeMap<>();
    rows.forEach((day, count) -> findings.put(day, notJudged(container, day, count)));
    findings.keySet().removeIf(day -> rows.getOrDefault(day, 0L) == RhythmFinder.UNKNOWN);
    NavigableMap<LocalDate, Long> loaded = new TreeMap<>(rows);
    loaded.values().removeIf(count -> count == 0);
    // An empty day is found when a later one has rows. No finding depends on how many.
    loaded.put(rows.lastKey().plusDays(1), 1L);
    AutoBacktest.of(
            container,
            loaded,
            requireNonNull(assertion.sensitivity()),
            calendar,
            AutoSettings.of(assertion.series()).schedule().rhythm(),
            columns)
        .forEach(it -> findings.put(it.date(), it.finding()));
    return findings.headMap(rows.lastKey(), true).entrySet().stream()
        .map(it -> new Backtest.Entry(it.getKey(), it.getValue()))
        .toList();
  }

  private static Finding notJudged(String container, LocalDate day, long rows) {
    return Finding.notAsserted(
        MeasuredValue.of(Series.NEW_ROWS, Ratio.of(rows), ValueSource.EXACT),
        null,
        "%s got %s for %s. The days before it set no limits for that day."
            .formatted(container, Wording.rows(rows), Wording.day(day)));
  }
}
