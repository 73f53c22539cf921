package io.plimsoll.core.columns;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One of the things that a check found wrong, where it can find several.
 *
 * @param measure what moved, such as {@code nulls}, {@code size}, {@code rows} or {@code schema}
 * @param column null if it is about whole rows
 * @param value the category that it is about, if any
 * @param day that of the rows, if they have one
 * @param severe whether it fails the check; otherwise it warns
 * @param clause what follows the table's name in a sentence, with its full stop
 * @param sql a query that shows the rows
 * @param trend null if there is no number to it
 */
public record Detail(
    String measure,
    @Nullable String column,
    @Nullable String value,
    @Nullable LocalDate day,
    boolean severe,
    String clause,
    @Nullable String sql,
    @Nullable Trend trend) {
  /** A check lists no more than so many. */
  public static final int MOST = 10;

  /** The measure of a day with too few or too many rows. */
  public static final String ROWS = "rows";

  /** That of a day with too few, on which every hour and segment fell alike. */
  public static final String EVEN_DIP = "even_dip";

  /**
   * A measure against its past.
   *
   * @param isShare whether it is a fraction of the rows
   * @param min the least that would have passed, as {@code max} is the greatest
   * @param past up to 42 earlier days
   */
  public record Trend(
      boolean isShare,
      double observed,
      double usual,
      double min,
      double max,
      NavigableMap<LocalDate, Double> past) {
    /** Null if there is none. */
    public @Nullable Double lowerLimit() {
      return Double.isFinite(min) ? min : null;
    }

    /** Null if there is none. */
    public @Nullable Double upperLimit() {
      return Double.isFinite(max) ? max : null;
    }

    public Trend withoutPast() {
      return new Trend(isShare, observed, usual, min, max, new TreeMap<>());
    }
  }

  public Detail withoutTrend() {
    return new Detail(measure, column, value, day, severe, clause, sql, null);
  }

  public Detail withoutPast() {
    return new Detail(
        measure,
        column,
        value,
        day,
        severe,
        clause,
        sql,
        trend == null ? null : trend.withoutPast());
  }

  public Detail withSql(@Nullable String query) {
    return new Detail(measure, column, value, day, severe, clause, query, trend);
  }
}
