package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;

/**
 * How far the rows of a period may be from their forecast. A margin is several standard deviations
 * wide in a calm series. It grows slowly while it can still tell a halved or doubled load from
 * noise, and fast once it cannot.
 */
final class PeriodMargins {
  private static final Curve BELOW = new Curve(4.5, 0.42, 2, 0.195, 10);
  private static final Curve ABOVE = new Curve(4.2, 0.38, 0.8, 0.185, 7);

  /** Signs of a hard day are mostly chance up to this ratio, and count only by this power. */
  private static final double CHANCE_RATIO = 1.25;

  private static final double CHANCE_POWER = 0.1;

  /** By default a period may always bring this many times more or fewer rows. */
  private static final double MIN_FACTOR = 1.25;

  /**
   * @param deviations the margin of a calm series, in standard deviations
   * @param slowFrom the margin from which it grows only by {@code slowSlope}
   * @param fastFrom the standard deviation from which it grows faster by {@code fastSlope}
   */
  private record Curve(
      double deviations, double slowFrom, double slowSlope, double fastFrom, double fastSlope) {
    double margin(double deviation, double miss) {
      double ratio = miss / deviation;
      double noise =
          deviation * Math.max(StrictMath.pow(ratio, CHANCE_POWER), ratio / CHANCE_RATIO);
      return Math.min(deviations * noise, slowFrom + slowSlope * (noise - slowFrom / deviations))
          + fastSlope * Math.max(0, noise - fastFrom);
    }
  }

  private PeriodMargins() {}

  /** From the forecast's standard deviation, and the misses to reckon with on this day. */
  static Margins of(double deviation, Margins misses) {
    return deviation == 0
        ? new Margins(0, 0)
        : new Margins(
            BELOW.margin(deviation, misses.below()), ABOVE.margin(deviation, misses.above()));
  }

  /**
   * The band, and what passes however steady the series has been.
   *
   * @param isExact whether the count is a fixed one, such as a row for each currency
   */
  static NumberInterval widen(NumberInterval band, double usual, double width, boolean isExact) {
    double factor = StrictMath.pow(MIN_FACTOR, width);
    NumberInterval wider = band.including(usual / factor).including(usual * factor);
    return isExact
        ? new NumberInterval(Math.rint(wider.min()), Math.rint(wider.max()))
        : CountingNoise.widen(wider, usual, width);
  }
}
