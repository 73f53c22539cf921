package io.plimsoll.core.history;

import java.math.BigDecimal;

/**
 * One day of one series. It keeps the sum and the count, so its average is mergeable, and exact
 * unless a value does not end.
 */
public record Window(BigDecimal sum, long count, Sample last) {
  public static Window of(Sample sample) {
    return new Window(sample.value().toDecimal(), 1, sample);
  }

  public Window with(Sample sample) {
    return new Window(
        sum.add(sample.value().toDecimal()), count + 1, sample.isAfter(last) ? sample : last);
  }

  /** The window less one of its several values, given the sample that is then its last. */
  public Window without(Ratio value, Sample remainingLast) {
    return new Window(sum.subtract(value.toDecimal()), count - 1, remainingLast);
  }

  public Ratio average() {
    return Ratio.of(sum).dividedBy(Ratio.of(count));
  }
}
