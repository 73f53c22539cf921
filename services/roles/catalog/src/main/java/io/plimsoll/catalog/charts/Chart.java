package io.plimsoll.catalog.charts;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chart in the API.
 *
 * @param kind {@code volume}, {@code freshness}, {@code new_rows}, {@code metric} or {@code
 *     segments}
 * @param unit {@code number}, {@code share} (a fraction) or {@code milliseconds}
 * @param measure what the values are, in words
 * @param learned whether the limits come from a learner
 * @param points oldest first; none while there are too few measurements
 * @param recent a Metric check's newest measurements, oldest first
 * @param lastMeasured the last day up to the report date that holds a measurement
 */
public record Chart(
    String kind,
    String unit,
    String measure,
    String groupBy,
    LocalDate reportDate,
    String calendar,
    @Nullable Long checkId,
    boolean learned,
    List<Point> points,
    List<Measure> recent,
    @Nullable LocalDate lastMeasured) {

  /**
   * One period, by its most recent measurement, or one segment.
   *
   * @param period its first day, or the segment's start
   * @param change the difference from the previous point that has a value
   * @param lastModified only for freshness
   * @param recording whether the report date's measurement is still to come
   */
  public record Point(
      String period,
      @Nullable BigDecimal value,
      @Nullable BigDecimal change,
      @JsonUnwrapped Bounds bounds,
      long anomalies,
      @Nullable Instant measuredAt,
      @Nullable Instant lastModified,
      boolean recording) {}

  /**
   * What a check makes of a point. The limits are in the values' own unit, whatever it compares.
   *
   * @param expected what a learner expected
   */
  public record Bounds(
      @Nullable BigDecimal min,
      @Nullable BigDecimal max,
      @Nullable BigDecimal warnMin,
      @Nullable BigDecimal warnMax,
      @Nullable BigDecimal expected,
      @Nullable String outcome) {
    static final Bounds NONE = new Bounds(null, null, null, null, null, null);

    static Bounds of(
        @Nullable Range fail,
        @Nullable Range warn,
        @Nullable BigDecimal expected,
        @Nullable Outcome outcome) {
      return new Bounds(
          fail == null ? null : fail.min(),
          fail == null ? null : fail.max(),
          warn == null ? null : warn.min(),
          warn == null ? null : warn.max(),
          expected,
          outcome == null ? null : outcome.label());
    }

    Bounds unjudged() {
      return new Bounds(min, max, warnMin, warnMax, expected, null);
    }

    public boolean flags() {
      return Outcome.FAILED.label().equals(outcome) || Outcome.WARNED.label().equals(outcome);
    }
  }

  /** One scan's value. The outcome is unknown once its verdict has expired. */
  public record Measure(Instant measuredAt, BigDecimal value, @Nullable String outcome) {}

  /** Whether it draws the rows of each day, by the day that they are dated. */
  public boolean showsNewRows() {
    return kind.equals(NewRowsChart.KIND);
  }

  /** How many points lie outside their limits. */
  public long flagged() {
    return points.stream().filter(point -> point.bounds().flags()).count();
  }

  /** How many points were held against limits. */
  public long judged() {
    return flagged()
        + points.stream()
            .filter(point -> Outcome.PASSED.label().equals(point.bounds().outcome()))
            .count();
  }
}
