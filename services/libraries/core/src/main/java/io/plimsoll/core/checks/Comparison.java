package io.plimsoll.core.checks;

import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.input.Numbers;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
  public ComparedValue of(Ratio observed, Ratio baseline, int days) {
    Ratio change = observed.minus(baseline);
    return switch (this) {
      case VALUE -> ComparedValue.exactly(observed);
      case TRAILING_MEAN ->
          ComparedValue.exactly(
              baseline.times(Ratio.of(days)).plus(observed).dividedBy(Ratio.of(days + 1L)));
      case DIFFERENCE -> ComparedValue.exactly(change);
      case PERCENTAGE -> {
        if (baseline.signum() != 0) {
          yield ComparedValue.exactly(change.dividedBy(baseline));
        }
        yield change.signum() == 0
            ? ComparedValue.exactly(Ratio.ZERO)
            : new ComparedValue(null, change.signum());
      }
    };
  }

  /**
   * The observed values that limits let through, if that can be said: a change needs its baseline.
   * For a trailing mean they are the limits themselves.
   */
  public Optional<Range> valuesWithin(Range limits, @Nullable BigDecimal baseline) {
    return switch (this) {
      case VALUE, TRAILING_MEAN -> Optional.of(limits);
      case DIFFERENCE -> Optional.ofNullable(baseline).map(from -> moved(limits, from::add, false));
      case PERCENTAGE ->
          Optional.ofNullable(baseline)
              .map(
                  from ->
                      moved(limits, share -> from.add(from.multiply(share)), from.signum() < 0));
    };
  }

  private static Range moved(Range limits, UnaryOperator<BigDecimal> move, boolean flipped) {
    BigDecimal min = limits.min() == null ? null : Numbers.plain(move.apply(limits.min()));
    BigDecimal max = limits.max() == null ? null : Numbers.plain(move.apply(limits.max()));
    return flipped ? new Range(max, min, limits.ends()) : new Range(min, max, limits.ends());
  }
}
