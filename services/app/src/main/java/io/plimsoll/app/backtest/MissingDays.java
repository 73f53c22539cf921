package io.plimsoll.app.backtest;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * The days of a file of rows added that have no number. What they added is unknown, not nothing.
 */
final class MissingDays {
  private static final int WEEKS = 3;

  private MissingDays() {}

  /**
   * For the last day of each gap, what its weekdays had lately added. Empty where the file had
   * never had those weekdays, as with the weekends of a table that is loaded on working days.
   */
  static Map<LocalDate, Optional<BigDecimal>> usualRowsByLastDay(
      SortedMap<LocalDate, Optional<BigDecimal>> added) {
    Map<LocalDate, Optional<BigDecimal>> gaps = new HashMap<>();
    Map<DayOfWeek, List<BigDecimal>> seen = new EnumMap<>(DayOfWeek.class);
    LocalDate next = null;
    for (LocalDate day : added.keySet()) {
      BigDecimal rows = requireNonNull(added.get(day)).orElse(null);
      if (rows == null) {
        continue;
      }
      if (next != null && next.isBefore(day)) {
        gaps.put(
            day.minusDays(1),
            next.datesUntil(day)
                .flatMap(missing -> Stream.ofNullable(seen.get(missing.getDayOfWeek())))
                .map(MissingDays::usual)
                .reduce(BigDecimal::add));
      }
      seen.computeIfAbsent(day.getDayOfWeek(), weekday -> new ArrayList<>()).add(rows);
      next = day.plusDays(1);
    }
    return gaps;
  }

  private static BigDecimal usual(List<BigDecimal> rows) {
    List<BigDecimal> recent =
        rows.subList(Math.max(0, rows.size() - WEEKS), rows.size()).stream().sorted().toList();
    return recent.get(recent.size() / 2).max(BigDecimal.ZERO);
  }
}
