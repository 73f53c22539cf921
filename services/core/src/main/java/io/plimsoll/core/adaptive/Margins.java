package io.plimsoll.core.adaptive;

/** Distances below and above a forecast, on the series' scale. */
record Margins(double below, double above) {
  /** Real series dip further than they rise: holidays, weather, short days. */
  private static final double MISSES_BELOW = 3.2;

  private static final double MISSES_ABOVE = 2;

  /** Calm series have the heaviest tails, which this much more covers. */
  private static final double TAIL = 0.08;

  /** The tail of a very calm series is no longer than this many misses. */
  private static final double MOST_TAIL_MISSES = 6;

  /** On a linear scale proportions say nothing, so a margin is a plain multiple of the miss. */
  private static final double LINEAR_MISSES = 6;

  /** Counts of independent events vary by their square root, whatever a few weeks suggest. */
  private static final double COUNTING_NOISE = 0.7;

  /** Turns the misses to reckon with into the distances beyond which a reading alarms. */
  Margins toAlarm(Habits habits, double expected) {
    double least = least(habits.behaviour());
    if (!habits.scale().logarithmic()) {
      double margin = Math.max(least, LINEAR_MISSES * Math.max(below, above));
      return new Margins(margin, margin);
    }
    boolean varies = habits.behaviour() == Behaviour.GROWS || Math.max(below, above) > least;
    double counting =
        habits.kind() == MetricKind.COUNT && varies
            ? COUNTING_NOISE / Math.sqrt(habits.scale().sizeAt(expected))
            : 0;
    return new Margins(
        Math.max(least, margin(Math.max(below, counting), MISSES_BELOW)),
        Math.max(least, margin(Math.max(above, counting), MISSES_ABOVE)));
  }

  private static double margin(double miss, double misses) {
    return misses * miss + Math.min(TAIL, MOST_TAIL_MISSES * miss);
  }

  /** The change that nobody wants to hear of, even in a series that has never varied. */
  static double least(Behaviour behaviour) {
    return switch (behaviour) {
      case GROWS -> 0.1;
      case ROLLS -> 0.001;
      case REPLACED -> 0.01;
    };
  }
}
