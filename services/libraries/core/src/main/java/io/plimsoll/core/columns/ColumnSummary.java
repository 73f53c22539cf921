package io.plimsoll.core.columns;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One column in one period.
 *
 * @param statistics those of its kind; one that is absent is 0
 * @param values the rows of its commonest values, if it is a {@link Categories category}; else null
 */
public record ColumnSummary(
    String name, Kind kind, Map<Statistic, Double> statistics, @Nullable Map<String, Long> values) {
  /** Which statistics it has. */
  public enum Kind {
    NUMBER,
    TEXT,
    /** Its values can only be told apart, so it has the first three statistics alone. */
    OTHER,
    /** Likewise, but it is never a category. */
    TIME
  }

  public double get(Statistic statistic) {
    return statistics.getOrDefault(statistic, 0.0);
  }
}
