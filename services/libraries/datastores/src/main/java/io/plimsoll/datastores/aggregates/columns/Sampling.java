package io.plimsoll.datastores.aggregates.columns;

import io.plimsoll.core.columns.ProfileQuery;
import java.time.LocalDate;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What share of each day's rows is summarised.
 *
 * @param days with the rows that each has
 * @param cap about how many rows a day keeps at most
 */
record Sampling(NavigableMap<LocalDate, Long> days, long cap) {
  /** Small days are kept whole, and the others share the rest of the limit evenly. */
  static Sampling of(NavigableMap<LocalDate, Long> days) {
    long left = ProfileQuery.MAX_ROWS_IN_ALL;
    int daysLeft = days.size();
    for (long rows : days.values().stream().sorted().toList()) {
      long share = Math.min(ProfileQuery.MAX_ROWS, left / daysLeft--);
      if (rows > share) {
        return new Sampling(days, share);
      }
      left -= rows;
    }
    return new Sampling(days, Long.MAX_VALUE);
  }

  boolean isNeeded() {
    return cap != Long.MAX_VALUE;
  }

  /** The chance that a row is kept, given the number of its day since 1970. */
  String chance(String day) {
    NavigableMap<Long, String> chances = new TreeMap<>();
    days.forEach(
        (date, rows) ->
            chances.put(
                date.toEpochDay(),
                rows <= cap ? "1" : String.format(Locale.ROOT, "%.12f", (double) cap / rows)));
    return StepFunction.sql(day, chances);
  }

  String note() {
    return String.format(
        Locale.ROOT,
        "A day with over %,d rows was sampled at random, down to about that many.",
        cap);
  }
}
