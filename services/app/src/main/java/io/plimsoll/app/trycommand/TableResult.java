package io.plimsoll.app.trycommand;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.scans.DailyRows;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** What came of looking at one table. */
sealed interface TableResult {
  String table();

  /** It was passed over, for a reason that is a sentence. */
  record Skipped(String table, String reason) implements TableResult {}

  /** Its rows were counted by the days of a column. Some day up to today has rows. */
  record Counted(String table, String column, DailyRows rows, LocalDate today)
      implements TableResult {
    private static final int RECENT_DAYS = 90;

    LocalDate lastDay() {
      return requireNonNull(rows.byDay().floorKey(today));
    }

    /**
     * The age beyond which it is late. It covers the longest recent pause but one, which may have
     * been an outage, and a day more. A table with no rows of today may be loaded a day behind.
     */
    long freshnessDays() {
      List<LocalDate> days =
          List.copyOf(
              rows.byDay()
                  .subMap(lastDay().minusDays(RECENT_DAYS), true, lastDay(), true)
                  .keySet());
      LocalDate before = rows.byDay().lowerKey(days.get(0));
      List<Long> pauses =
          IntStream.range(days.size() < 3 && before != null ? 0 : 1, days.size())
              .mapToObj(
                  i -> ChronoUnit.DAYS.between(i == 0 ? before : days.get(i - 1), days.get(i)))
              .sorted(Comparator.reverseOrder())
              .toList();
      long usual = pauses.isEmpty() ? 1 : pauses.get(pauses.size() > 3 ? 1 : 0);
      return usual + (lastDay().equals(today) ? 1 : 2);
    }

    boolean hasStopped() {
      return ChronoUnit.DAYS.between(lastDay(), today) >= freshnessDays();
    }
  }
}
