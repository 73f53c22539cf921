package io.plimsoll.core.learning.managed;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Ratio;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Collections;

/** The extremes and the sample variance of two or more numbers, all exact. */
record SampleSpread(Ratio least, Ratio greatest, Ratio variance) {
  static SampleSpread of(Collection<Ratio> values) {
    Ratio count = Ratio.of(values.size());
    Ratio sum = values.stream().reduce(Ratio.ZERO, Ratio::plus);
    Ratio squares =
        values.stream().map(value -> value.times(value)).reduce(Ratio.ZERO, Ratio::plus);

    return new SampleSpread(
        Collections.min(values),
        Collections.max(values),
        squares.minus(sum.times(sum).dividedBy(count)).dividedBy(count.minus(Ratio.of(1))));
  }

  /**
   * The extremes moved apart by so many standard deviations, and rounded outward to whole numbers.
   */
  Range widenedBy(Ratio deviations) {
    Ratio squaredMargin = variance.times(deviations).times(deviations);
    return new Range(
        wholeAbove(Ratio.ZERO.minus(least), squaredMargin).negate(),
        wholeAbove(greatest, squaredMargin));
  }

  /**
   * The least whole number at or above {@code start + sqrt(squaredMargin)}. A rounded root could be
   * one off.
   */
  private static BigDecimal wholeAbove(Ratio start, Ratio squaredMargin) {
    BigDecimal root =
        new BigDecimal(squaredMargin.rounded(0, RoundingMode.FLOOR).toBigInteger().sqrt());
    BigDecimal candidate =
        start.rounded(0, RoundingMode.CEILING).add(root).subtract(BigDecimal.ONE);
    while (true) {
      Ratio margin = Ratio.of(candidate).minus(start);
      if (margin.signum() >= 0 && margin.times(margin).minus(squaredMargin).signum() >= 0) {
        return candidate;
      }
      candidate = candidate.add(BigDecimal.ONE);
    }
  }
}
