package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.math.DoubleVector;

/** The running mean of some days' courses. */
record IntradayCurve(DoubleVector points, int days) {
  static final IntradayCurve NONE = new IntradayCurve(DoubleVector.NONE, 0);

  private static final int MEMORY_DAYS = 8;

  IntradayCurve plus(DoubleVector course) {
    if (days == 0) {
      return new IntradayCurve(course, 1);
    }
    int count = Math.min(MEMORY_DAYS, days + 1);
    return new IntradayCurve(
        DoubleVector.of(
            points.size(), at -> points.get(at) + (course.get(at) - points.get(at)) / count),
        count);
  }

  IntradayCurve or(IntradayCurve other) {
    return days > 0 ? this : other;
  }
}
