package io.plimsoll.core.learning;

import io.plimsoll.core.history.Metric;

/** The values that a metric can take. */
public enum MetricKind {
  /** A whole number, never negative. */
  COUNT,
  /** A fraction from 0 to 1. */
  SHARE,
  /** Any finite number. */
  NUMBER,
  /** The rows that one period brought: a count that never carries over to the next period. */
  PERIOD_ROWS;

  public static MetricKind of(Metric metric) {
    return switch (metric.unit()) {
      case COUNT -> metric == Metric.NEW_ROWS ? PERIOD_ROWS : COUNT;
      case SHARE -> SHARE;
      case NUMBER -> metric == Metric.SIZE_BYTES ? COUNT : NUMBER;
    };
  }

  /** Whether its values are whole numbers that are never negative. */
  public boolean isCount() {
    return this == COUNT || this == PERIOD_ROWS;
  }

  /** The nearest value that the metric can take. */
  public double nearest(double value) {
    return switch (this) {
      case COUNT, PERIOD_ROWS -> Math.rint(Math.max(0, Math.min(Double.MAX_VALUE, value)));
      case SHARE -> Math.max(0, Math.min(1, value));
      case NUMBER -> Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value));
    };
  }
}
