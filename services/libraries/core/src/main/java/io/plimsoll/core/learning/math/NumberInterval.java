package io.plimsoll.core.learning.math;

/** The numbers from one to another, both included. */
public record NumberInterval(double min, double max) {
  public static NumberInterval of(double value) {
    return new NumberInterval(value, value);
  }

  public boolean contains(double value) {
    return min <= value && value <= max;
  }

  public NumberInterval including(double value) {
    return new NumberInterval(Math.min(min, value), Math.max(max, value));
  }
}
