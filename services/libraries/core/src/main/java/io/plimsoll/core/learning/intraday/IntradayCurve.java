package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.math.DoubleVector;

/** The running mean of some days' courses. */
record IntradayCurve(DoubleVector points, int days) {
  static final IntradayCurve NONE = new IntradayCurve(DoubleVector.NONE, 0);

  private static final int WINDOW_DAYS = 8;

  IntradayCurve plus(DoubleVector dayCurve) {
    if (days == 0) {
      return new IntradayCurve(dayCurve, 1);
    }
    int count = Math.min(WINDOW_DAYS, days + 1);
    return new IntradayCurve(
        DoubleVector.of(
            points.size(), at -> points.get(at) + (dayCurve.get(at) - points.get(at)) / count),
        count);
  }

  IntradayCurve or(IntradayCurve other) {
    return days > 0 ? this : other;
  }
}
