package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;

/** Counts of independent events vary by their square root, whatever a few weeks suggest. */
final class CountingNoise {
  /** The root of such a count has a standard deviation of a half. Small counts lean upwards. */
  private static final double ROOTS_BELOW = 1.7;

  private static final double ROOTS_ABOVE = 1.8;

  private CountingNoise() {}

  /** The band, and the whole numbers that chance alone may bring. */
  static NumberInterval widen(NumberInterval band, double expected, double width) {
    double root = Math.sqrt(expected);
    double low = Math.max(0, root - width * ROOTS_BELOW);
    double high = root + width * ROOTS_ABOVE;
    NumberInterval wider = band.including(low * low).including(high * high);
    return new NumberInterval(Math.floor(wider.min()), Math.ceil(wider.max()));
  }
}
