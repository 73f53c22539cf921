package io.plimsoll.core.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.learning.Sensitivity;
import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoBacktestTest {
  private static final LocalDate GOOD_FRIDAY = LocalDate.of(2026, 4, 3);

  @ParameterizedTest(name = "{1} of 10,000 rows on {0}, with columns {2}: {3}")
  @CsvSource({
    "2026-04-03, 3000, even, PASSED",
    "2026-04-03, 1100, even, PASSED",
    "2026-04-03, 900, even, FAILED",
    "2026-04-03, 3000, uneven, FAILED",
    "2026-04-03, 3000, known only of a later day, NOT_ASSERTED",
    "2026-04-03, 900, known only of a later day, FAILED",
    "2026-04-03, 3000, never known, FAILED",
    "2026-04-02, 3000, even, FAILED",
    "2026-04-02, 3000, known only of a later day, FAILED"
  })
  void aHolidayExcusesOnlyAnEvenFallThatLeavesATenth(
      LocalDate day, long rows, String columns, Outcome outcome) {
    NavigableMap<LocalDate, Long> days = new TreeMap<>();
    day.minusWeeks(5).datesUntil(day).forEach(it -> days.put(it, 10_000L + it.getDayOfMonth()));
    days.put(day, rows);
    LocalDate later = GOOD_FRIDAY.plusDays(10);
    Map<LocalDate, ColumnReport> reports =
        switch (columns) {
          case "even" -> Map.of(day, ColumnReport.ofEvenDay(day));
          case "uneven" -> Map.of(day, ColumnReport.NONE, later, ColumnReport.ofEvenDay(later));
          case "never known" -> Map.of();
          default -> Map.of(later, ColumnReport.ofEvenDay(later));
        };

    assertThat(
            AutoBacktest.of(
                "orders", days, Sensitivity.DEFAULT, BusinessCalendar.PLAIN, null, reports))
        .filteredOn(it -> it.date().equals(day))
        .map(it -> it.finding().outcome())
        .containsExactly(outcome);
  }
}
