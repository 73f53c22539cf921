package io.plimsoll.core.verdicts;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * A forecast's band in decimals that people can read: rounded outward, to a thousandth of its width
 * or so.
 */
record RoundedBand(BigDecimal expected, Range limits, Forecast.Band exact) {
  private static final int WIDTH_DIGITS = 3;
  private static final int MAX_DECIMALS = 20;

  /** With those decimals, a limit still has no more digits than any number may. */
  private static final double GREATEST = 1e50;

  static RoundedBand of(Forecast.Band band, MetricKind kind) {
    BigDecimal min = decimal(band.min());
    BigDecimal max = decimal(band.max());
    BigDecimal width = max.subtract(min);
    int needed =
        width.signum() == 0 ? min.scale() : WIDTH_DIGITS - (width.precision() - width.scale());
    int decimals = kind.isCount() ? 0 : Math.max(0, Math.min(MAX_DECIMALS, needed));
    return new RoundedBand(
        rounded(decimal(band.expected()), decimals, RoundingMode.HALF_UP),
        new Range(
            rounded(min, decimals, RoundingMode.FLOOR),
            rounded(max, decimals, RoundingMode.CEILING)),
        band);
  }

  boolean accepts(Ratio value) {
    return limits.accepts(value) || exact.contains(value.toDecimal().doubleValue());
  }

  private static BigDecimal decimal(double number) {
    return BigDecimal.valueOf(Math.max(-GREATEST, Math.min(GREATEST, number)));
  }

  private static BigDecimal rounded(BigDecimal number, int decimals, RoundingMode mode) {
    return Numbers.plain(number.setScale(decimals, mode));
  }
}
