package io.plimsoll.core.columns.measures;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One number about a day's rows, with the same number of earlier days.
 *
 * @param column null if it is of whole rows
 * @param value of a category, the one that it is about
 */
record Measure(
    MeasureType type,
    @Nullable String column,
    @Nullable String value,
    Estimate today,
    NavigableMap<LocalDate, Estimate> past) {

  /** Empty if today, or every earlier day, lacks it. */
  static <T> Optional<Measure> of(
      MeasureType type,
      @Nullable String column,
      @Nullable String value,
      T today,
      NavigableMap<LocalDate, T> earlier,
      Function<T, Optional<Estimate>> estimate) {
    return estimate
        .apply(today)
        .map(
            now -> {
              NavigableMap<LocalDate, Estimate> past = new TreeMap<>();
              earlier.forEach(
                  (day, then) -> estimate.apply(then).ifPresent(it -> past.put(day, it)));
              return new Measure(type, column, value, now, past);
            })
        .filter(it -> !it.past.isEmpty());
  }
}
