package io.plimsoll.core.learning.daily;

/** Distances below and above a forecast, on the series' scale. */
record Margins(double below, double above) {
  /** A miss of a tenth calls for these margins. Series dip further than they rise. */
  private static final double REFERENCE_ERROR = 0.1;

  private static final double BELOW = 0.31;
  private static final double ABOVE = 0.19;

  /** A margin grows a little faster than the miss. */
  private static final double POWER = 1.1;

  /** Calm series have the heaviest tails, which this much more covers. */
  private static final double TAIL_BELOW = 0.05;

  private static final double TAIL_ABOVE = 0.08;

  /** An alarm this near its limit is as likely the start of a drift as a fault. */
  private static final double NEAR_LIMIT_DISTANCE = 0.25;

  /** So the next day has this much more room on that side. */
  private static final double NEAR_LIMIT_FACTOR = 1.5;

  /** The tail of a very calm series is no longer than this many misses. */
  private static final double MAX_TAIL_FACTOR = 6;

  /** On a linear scale proportions say nothing, so a margin is a plain multiple of the miss. */
  private static final double LINEAR_FACTOR = 6;

  /** Counts of independent events vary by their square root, whatever a few weeks suggest. */
  private static final double POISSON_FACTOR = 0.7;

  /** Turns the misses to reckon with into the distances beyond which a reading alarms. */
  Margins toAlarm(SeriesTraits traits, double expected) {
    double least = minimum(traits.growthPattern());
    if (!traits.scale().logarithmic()) {
      double margin = Math.max(least, LINEAR_FACTOR * Math.max(below, above));
      return new Margins(margin, margin);
    }
    boolean varies =
        traits.growthPattern() == GrowthPattern.GROWS || Math.max(below, above) > least;
    double counting =
        traits.kind().isCount() && varies
            ? POISSON_FACTOR / Math.sqrt(traits.scale().sizeAt(expected))
            : 0;
    return new Margins(
        Math.max(least, margin(Math.max(below, counting), BELOW, TAIL_BELOW)),
        Math.max(least, margin(Math.max(above, counting), ABOVE, TAIL_ABOVE)));
  }

  /** Makes room after alarms with this mean error, if they were near the limit. */
  Margins after(double error) {
    return new Margins(
        error < 0 && isNear(-error, below) ? NEAR_LIMIT_FACTOR * below : below,
        error > 0 && isNear(error, above) ? NEAR_LIMIT_FACTOR * above : above);
  }

  /** Whether a distance is within a margin or just beyond it. */
  static boolean isNear(double distance, double margin) {
    return distance < margin + Math.min(NEAR_LIMIT_DISTANCE, margin);
  }

  private static double margin(double errorScale, double factor, double tail) {
    return factor * StrictMath.pow(errorScale / REFERENCE_ERROR, POWER)
        + Math.min(tail, MAX_TAIL_FACTOR * errorScale);
  }

  /** The change that passes at the default sensitivity, even in a series that has never varied. */
  static double minimum(GrowthPattern growthPattern) {
    return switch (growthPattern) {
      case GROWS -> 0.1;
      case ROLLS -> 0.001;
      case REPLACED -> 0.01;
    };
  }
}
