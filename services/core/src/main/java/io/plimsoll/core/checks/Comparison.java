package io.plimsoll.core.checks;

import io.plimsoll.core.history.Ratio;

/** What a check's limits bound. */
public enum Comparison {
  /** The observed value itself. */
  VALUE,
  /** The mean of the observed value and the days of the baseline. */
  TRAILING_MEAN,
  /** The observed value minus the baseline. */
  DIFFERENCE,
  /** That difference as a fraction of the baseline. */
  PERCENTAGE;

  /** Compares an observed value with a baseline that stands for {@code days} days. */
  public Compared of(Ratio observed, Ratio baseline, int days) {
    Ratio change = observed.minus(baseline);
    return switch (this) {
      case VALUE -> Compared.exactly(observed);
      case TRAILING_MEAN ->
          Compared.exactly(
              baseline.times(Ratio.of(days)).plus(observed).dividedBy(Ratio.of(days + 1L)));
      case DIFFERENCE -> Compared.exactly(change);
      case PERCENTAGE -> {
        if (baseline.signum() != 0) {
          yield Compared.exactly(change.dividedBy(baseline));
        }
        yield change.signum() == 0
            ? Compared.exactly(Ratio.ZERO)
            : new Compared(null, change.signum());
      }
    };
  }
}
