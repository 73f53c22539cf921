package io.plimsoll.core.adaptive;

/** The numbers from one to another, both included. */
record Span(double min, double max) {
  static Span of(double value) {
    return new Span(value, value);
  }

  boolean contains(double value) {
    return min <= value && value <= max;
  }

  Span including(double value) {
    return new Span(Math.min(min, value), Math.max(max, value));
  }
}
