package io.plimsoll.core.auto;

import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.rhythm.Rhythm;
import io.plimsoll.core.auto.rhythm.RhythmFinder;
import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/**
 * Chooses the days that go into a report.
 *
 * @param isSized whether the rows of a day mean something for this table
 */
record ReportedDays(Rhythm rhythm, boolean isSized, LocalDate today) {
  /** No more than a week of days is judged at once. */
  private static final int MOST_DUE_DAYS = 7;

  /** A day that is older than this is of a table that is no longer loaded. */
  private static final int OLDEST_DUE_DAYS = DayCounts.DORMANT_DAYS + 60;

  /** Those whose size is to be judged. */
  NavigableMap<LocalDate, Long> due(NavigableMap<LocalDate, Long> days) {
    return only(
        days,
        (day, rows) ->
            isSized
                && rows > 0
                && rhythm.isRegular()
                && rhythm.expects(day)
                && day.plusDays(MOST_DUE_DAYS).isAfter(days.lastKey())
                && !day.plusDays(OLDEST_DUE_DAYS).isBefore(today));
  }

  /** Those that are only to be recorded. Strays between rare loads would mislead the learner. */
  NavigableMap<LocalDate, Long> past(Map<LocalDate, Long> days, Set<LocalDate> due) {
    return only(
        days,
        (day, rows) ->
            rows == RhythmFinder.UNKNOWN
                || (isSized
                    && rows > 0
                    && !due.contains(day)
                    && (rhythm instanceof Rhythm.Weekly || rhythm.expects(day))));
  }

  private static NavigableMap<LocalDate, Long> only(
      Map<LocalDate, Long> days, BiPredicate<LocalDate, Long> test) {
    NavigableMap<LocalDate, Long> kept = new TreeMap<>(days);
    kept.entrySet().removeIf(it -> !test.test(it.getKey(), it.getValue()));
    return kept;
  }
}
