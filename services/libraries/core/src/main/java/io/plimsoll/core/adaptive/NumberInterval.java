package io.plimsoll.core.adaptive;

/** The numbers from one to another, both included. */
record NumberInterval(double min, double max) {
  static NumberInterval of(double value) {
    return new NumberInterval(value, value);
  }

  boolean contains(double value) {
    return min <= value && value <= max;
  }

  NumberInterval including(double value) {
    return new NumberInterval(Math.min(min, value), Math.max(max, value));
  }
}
