package io.plimsoll.core.adaptive;

/**
 * How far the readings of each hour of the day miss, and how often they find nothing new.
 *
 * @param squares running means of the squared errors
 * @param idle running means of 1 for a reading that found nothing new and 0 for the others
 * @param pardoned the errors that people have called false alarms, fading day by day
 */
record Hours(Doubles readings, Doubles squares, Doubles idle, Doubles pardoned) {
  private static final Doubles ZEROS = Doubles.zeros(DayClock.HOURS);
  static final Hours NONE = new Hours(ZEROS, ZEROS, ZEROS, ZEROS);

  /** Wide, because a table may be judged a hundred times a day. */
  private static final double DEVIATIONS = 5;

  /** The deviation assumed before any is seen. */
  private static final double UNKNOWN = 0.5;

  /** An hour's means remember this many readings. */
  private static final double MEMORY = 40;

  /** Empty loads are usual when they are more common than this. */
  private static final double OFTEN = 0.08;

  /** A pardon covers a somewhat larger error, and has faded to that error after three weeks. */
  private static final double LIKE = 1.25;

  private static final double FADING = 0.99;

  Hours plusError(int hour, double error) {
    double gain = 1 / Math.min(MEMORY, readings.get(hour) + 1);
    return new Hours(
        readings.with(hour, readings.get(hour) + 1),
        squares.towards(hour, error * error, gain),
        idle.towards(hour, 0, 1 / MEMORY),
        pardoned);
  }

  Hours plusEmpty(int hour) {
    return new Hours(readings, squares, idle.towards(hour, 1, 1 / MEMORY), pardoned);
  }

  Hours pardon(int hour, double error, boolean empty) {
    return empty
        ? new Hours(readings, squares, idle.with(hour, 1), pardoned)
        : new Hours(
            readings,
            squares,
            idle,
            pardoned.with(hour, Math.max(pardoned.get(hour), LIKE * error)));
  }

  Hours nextDay() {
    return new Hours(readings, squares, idle, pardoned.map(error -> error * FADING));
  }

  /** An hour's own few readings may be calm by luck, so none counts as calmer than the median. */
  Doubles margins(double least, double width) {
    Doubles seen = Doubles.NONE;
    for (int hour = 0; hour < DayClock.HOURS; hour++) {
      seen = readings.get(hour) > 0 ? seen.plus(squares.get(hour)) : seen;
    }
    double typical = seen.isEmpty() ? UNKNOWN * UNKNOWN : seen.median();
    return Doubles.of(
        DayClock.HOURS,
        hour -> {
          double deviation = Math.sqrt(Math.max(typical, squares.get(hour)));
          return Math.max(pardoned.get(hour), width * (least + DEVIATIONS * deviation));
        });
  }

  int idleHours() {
    int bits = 0;
    boolean usually = idle.median() > OFTEN / 2;
    for (int hour = 0; hour < DayClock.HOURS; hour++) {
      bits |= usually || idle.get(hour) > OFTEN ? 1 << hour : 0;
    }
    return bits;
  }
}
