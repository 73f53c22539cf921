package io.plimsoll.core.adaptive;

/** The running mean of some days' courses. */
record Curve(Doubles points, int days) {
  static final Curve NONE = new Curve(Doubles.NONE, 0);

  private static final int MEMORY_DAYS = 8;

  Curve plus(Doubles course) {
    if (days == 0) {
      return new Curve(course, 1);
    }
    int count = Math.min(MEMORY_DAYS, days + 1);
    return new Curve(
        Doubles.of(points.size(), at -> points.get(at) + (course.get(at) - points.get(at)) / count),
        count);
  }

  Curve or(Curve other) {
    return days > 0 ? this : other;
  }
}
