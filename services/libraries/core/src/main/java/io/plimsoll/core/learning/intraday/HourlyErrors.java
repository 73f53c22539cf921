package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.math.DoubleVector;

/**
 * How far the readings of each hour of the day miss, and how often they find nothing new.
 *
 * @param squares running means of the squared errors
 * @param idle running means of 1 for a reading that found nothing new and 0 for the others
 * @param accepted the errors that people have called false alarms, fading day by day
 */
record HourlyErrors(
    DoubleVector readings, DoubleVector squares, DoubleVector idle, DoubleVector accepted) {
  private static final DoubleVector ZEROS = DoubleVector.zeros(BusinessDayClock.HOURS);
  static final HourlyErrors NONE = new HourlyErrors(ZEROS, ZEROS, ZEROS, ZEROS);

  /** Wide, because a table may be judged a hundred times a day. */
  private static final double DEVIATIONS = 5;

  /** The deviation assumed before any is seen. */
  private static final double PRIOR_DEVIATION = 0.5;

  /** An hour's means remember this many readings. */
  private static final double WINDOW_READINGS = 40;

  /** Empty loads are usual when they are more common than this. */
  private static final double USUAL_IDLE_SHARE = 0.08;

  /** An accepted error allows a somewhat larger one, and decays to its own size in three weeks. */
  private static final double ACCEPTED_TOLERANCE = 1.25;

  private static final double DAILY_DECAY = 0.99;

  HourlyErrors plusError(int hour, double error) {
    double gain = 1 / Math.min(WINDOW_READINGS, readings.get(hour) + 1);
    return new HourlyErrors(
        readings.with(hour, readings.get(hour) + 1),
        squares.towards(hour, error * error, gain),
        idle.towards(hour, 0, 1 / WINDOW_READINGS),
        accepted);
  }

  HourlyErrors plusEmpty(int hour) {
    return new HourlyErrors(
        readings, squares, idle.towards(hour, 1, 1 / WINDOW_READINGS), accepted);
  }

  HourlyErrors accept(int hour, double error, boolean empty) {
    return empty
        ? new HourlyErrors(readings, squares, idle.with(hour, 1), accepted)
        : new HourlyErrors(
            readings,
            squares,
            idle,
            accepted.with(hour, Math.max(accepted.get(hour), ACCEPTED_TOLERANCE * error)));
  }

  HourlyErrors nextDay() {
    return new HourlyErrors(readings, squares, idle, accepted.map(error -> error * DAILY_DECAY));
  }

  /** An hour's own few readings may be calm by luck, so none counts as calmer than the median. */
  DoubleVector margins(double least, double width) {
    DoubleVector seen = DoubleVector.NONE;
    for (int hour = 0; hour < BusinessDayClock.HOURS; hour++) {
      seen = readings.get(hour) > 0 ? seen.plus(squares.get(hour)) : seen;
    }
    double typical = seen.isEmpty() ? PRIOR_DEVIATION * PRIOR_DEVIATION : seen.median();
    return DoubleVector.of(
        BusinessDayClock.HOURS,
        hour -> {
          double deviation = Math.sqrt(Math.max(typical, squares.get(hour)));
          return Math.max(accepted.get(hour), width * (least + DEVIATIONS * deviation));
        });
  }

  int idleHours() {
    int bits = 0;
    boolean usually = idle.median() > USUAL_IDLE_SHARE / 2;
    for (int hour = 0; hour < BusinessDayClock.HOURS; hour++) {
      bits |= usually || idle.get(hour) > USUAL_IDLE_SHARE ? 1 << hour : 0;
    }
    return bits;
  }
}
