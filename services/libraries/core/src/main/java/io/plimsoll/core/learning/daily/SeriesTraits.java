package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.ValueScale;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What sort of series this is, which decides what is learned and on which scale.
 *
 * @param weekdaysRead what the other weekdays add is credited to the next reading
 */
public record SeriesTraits(
    MetricKind kind, GrowthPattern growthPattern, ValueScale scale, Set<DayOfWeek> weekdaysRead) {
  /** A growing series rises this many times for each fall; a weekly purge must not qualify. */
  private static final int RISES_PER_FALL = 8;

  /** Under retention of a week or more, a day moves the total by little. */
  private static final double ROLLING_CHANGE = 0.015;

  /** A known behaviour is kept until the evidence is this many times too weak for it. */
  private static final double HYSTERESIS = 1.5;

  /** Among a handful of rows, a doubling means nothing. */
  private static final double FEW_ROWS = 5;

  /** Nor does it among a slight part of the usual rows. */
  private static final double NEGLIGIBLE_SHARE = 0.03;

  /** The units of metrics that have only ever been zero. */
  private static final double SMALL_SHARE = 0.01;

  private static final double SMALL_NUMBER = 1e-6;

  /** Differences below this part of a value are the rounding of floating-point sums. */
  public static final double ROUNDING = 1e-12;

  static SeriesTraits of(MetricKind kind, ClosingValues closes, @Nullable SeriesTraits before) {
    GrowthPattern known = before == null ? null : before.growthPattern;
    GrowthPattern growthPattern = GrowthPattern.REPLACED;
    boolean mayGrow = kind == MetricKind.COUNT || kind == MetricKind.NUMBER;
    if (mayGrow && grows(closes, known == GrowthPattern.GROWS)) {
      growthPattern = GrowthPattern.GROWS;
    } else if (kind == MetricKind.COUNT && rolls(closes, known)) {
      growthPattern = GrowthPattern.ROLLS;
    }
    DoubleVector amounts =
        growthPattern == GrowthPattern.GROWS ? closes.changes(1) : closes.values();
    // A stall says nothing about the size of a load.
    ValueScale scale =
        before != null && growthPattern == known && amounts.map(Math::abs).median() == 0
            ? before.scale
            : scale(kind, growthPattern, amounts);
    return new SeriesTraits(kind, growthPattern, scale, closes.weekdaysRead());
  }

  /** Whether what was learned under these traits still holds under the others. */
  boolean resemble(SeriesTraits others) {
    return growthPattern == others.growthPattern
        && scale.resembles(others.scale)
        && (!growthPattern.carriesOver() || weekdaysRead.containsAll(others.weekdaysRead));
  }

  boolean isRead(LocalDate day) {
    return weekdaysRead.contains(day.getDayOfWeek());
  }

  public static double change(double from, double to) {
    return Math.abs(to - from) <= ROUNDING * Math.abs(from) ? 0 : to - from;
  }

  private static boolean grows(ClosingValues closes, boolean didGrow) {
    int rises = 0;
    int falls = 0;
    for (int index = 1; index < closes.size(); index++) {
      double change = change(closes.values().get(index - 1), closes.values().get(index));
      rises += change > 0 ? 1 : 0;
      falls += change < 0 ? 1 : 0;
    }
    return didGrow
        ? falls <= 2 || falls * RISES_PER_FALL <= rises * HYSTERESIS
        : rises >= 2 && falls * RISES_PER_FALL <= rises;
  }

  /**
   * A rolling total keeps most of yesterday's rows, so its difference from last week persists from
   * day to day. That of a refreshed table is drawn anew.
   */
  private static boolean rolls(ClosingValues closes, @Nullable GrowthPattern known) {
    DoubleVector weekly = closes.changes(Weekdays.DAYS);
    if (weekly.size() < Weekdays.DAYS) {
      return false;
    }
    double daily =
        DoubleVector.of(weekly.size() - 1, at -> Math.abs(weekly.get(at + 1) - weekly.get(at)))
            .median();
    double hysteresis = known == GrowthPattern.ROLLS ? HYSTERESIS : 1;
    return daily < hysteresis * ROLLING_CHANGE * closes.values().median()
        && daily < hysteresis * weekly.map(Math::abs).median();
  }

  private static ValueScale scale(
      MetricKind kind, GrowthPattern growthPattern, DoubleVector amounts) {
    if (growthPattern == GrowthPattern.ROLLS) {
      return new ValueScale(false, amounts.median());
    }
    double usual = amounts.map(Math::abs).quantile(0.8);
    if (kind.isCount()) {
      return new ValueScale(true, FEW_ROWS + NEGLIGIBLE_SHARE * usual);
    }
    if (kind == MetricKind.SHARE) {
      return new ValueScale(true, Math.max(usual / 4, SMALL_SHARE));
    }
    double unit = usual > Double.MIN_NORMAL ? usual : SMALL_NUMBER;
    boolean logarithmic = growthPattern == GrowthPattern.GROWS || amounts.quantile(0.05) >= 0;
    return new ValueScale(logarithmic, logarithmic ? unit / 4 : unit);
  }
}
