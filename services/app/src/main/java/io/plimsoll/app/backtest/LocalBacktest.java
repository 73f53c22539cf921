package io.plimsoll.app.backtest;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.verdicts.AutoBacktestDays;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.core.verdicts.DayResult;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Judges a check on one number a day, in this process. */
public record LocalBacktest(
    ContainerName container, Assertion assertion, BusinessCalendar businessCalendar) {
  /** Of each day's value as it would be measured. */
  public List<DayResult> ofValues(SortedMap<LocalDate, Optional<BigDecimal>> values) {
    Backtest backtest = new Backtest(container, assertion, businessCalendar);
    List<DayResult> results = new ArrayList<>();
    values.forEach(
        (day, value) ->
            results.add(value.map(it -> judge(backtest, day, it)).orElseGet(() -> unknown(day))));
    return results;
  }

  /**
   * Of the rows that each day added. What days without a number added is unknown, so the day after
   * them is judged on its own rows: the total is read once more on the eve of that day. The learner
   * is given the usual rows for the gap, as a quiet day that teaches it nothing. Other checks
   * compare with nothing before the eve.
   */
  List<DayResult> ofRowsAdded(SortedMap<LocalDate, Optional<BigDecimal>> added) {
    Series series = assertion.series();
    if (series.metric() == Metric.NEW_ROWS) {
      return byAuto(added);
    }
    if (series.metric() != Metric.ROW_COUNT || series.isDated()) {
      return ofValues(added);
    }
    Map<LocalDate, Optional<BigDecimal>> gaps = MissingDays.usualRowsByLastDay(added);
    boolean learns = assertion.isDynamic();
    if (learns) {
      gaps.values().removeIf(Optional::isEmpty);
    }
    Backtest backtest =
        new Backtest(container, assertion, learns ? quietOn(gaps.keySet()) : businessCalendar);
    BigDecimal total = startOf(added.values());
    List<DayResult> results = new ArrayList<>();
    for (Map.Entry<LocalDate, Optional<BigDecimal>> entry : added.entrySet()) {
      LocalDate day = entry.getKey();
      if (entry.getValue().isEmpty()) {
        results.add(unknown(day));
        continue;
      }
      Optional<BigDecimal> usual = gaps.get(day.minusDays(1));
      if (usual != null) {
        if (learns) {
          total = total.add(usual.orElseThrow());
        } else {
          backtest = new Backtest(container, assertion, businessCalendar);
        }
        judge(backtest, day.minusDays(1), total);
      }
      total = total.add(entry.getValue().orElseThrow());
      results.add(judge(backtest, day, total));
    }
    return results;
  }

  /** A day without a number is unknown, not empty, so it is never called missed. */
  private List<DayResult> byAuto(SortedMap<LocalDate, Optional<BigDecimal>> added) {
    NavigableMap<LocalDate, Long> rows = new TreeMap<>();
    added.forEach(
        (day, count) -> count.ifPresent(it -> rows.put(day, Math.max(0, it.longValue()))));
    Map<LocalDate, DayResult> judged =
        AutoBacktestDays.of(container.name(), assertion, rows, businessCalendar, Map.of()).stream()
            .collect(toMap(Backtest.Entry::date, DayResult::of));
    return added.keySet().stream()
        .map(day -> rows.containsKey(day) ? requireNonNull(judged.get(day)) : unknown(day))
        .toList();
  }

  private BusinessCalendar quietOn(Set<LocalDate> days) {
    return new BusinessCalendar(
        businessCalendar.zone(),
        Stream.concat(
                businessCalendar.quiet().stream(),
                days.stream().map(day -> new DateRange(day, day)))
            .toList());
  }

  /** The fewest rows that the table can have had before its first day. */
  private static BigDecimal startOf(Collection<Optional<BigDecimal>> added) {
    BigDecimal total = BigDecimal.ZERO;
    BigDecimal lowest = BigDecimal.ZERO;
    for (Optional<BigDecimal> rows : added) {
      total = total.add(rows.orElse(BigDecimal.ZERO));
      lowest = lowest.min(total);
    }
    return lowest.negate();
  }

  /** Noon in UTC keeps the day the same in both calendars. */
  private static DayResult judge(Backtest backtest, LocalDate day, BigDecimal value) {
    return DayResult.of(
        backtest.next(
            new ReadingTime(day.atTime(LocalTime.NOON).toInstant(UTC), day), Ratio.of(value)));
  }

  private static DayResult unknown(LocalDate day) {
    return new DayResult(
        day,
        Outcome.NOT_ASSERTED.label(),
        null,
        null,
        null,
        null,
        null,
        "The file has no number for this day.");
  }
}
