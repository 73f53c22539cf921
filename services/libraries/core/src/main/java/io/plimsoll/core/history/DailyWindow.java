package io.plimsoll.core.history;

import java.math.BigDecimal;

/**
 * One day of one series. It keeps the sum and the count, so its average is mergeable, and exact
 * unless a value does not end.
 */
public record DailyWindow(BigDecimal sum, long count, Sample last) {
  public static DailyWindow of(Sample sample) {
    return new DailyWindow(sample.value().toDecimal(), 1, sample);
  }

  public DailyWindow with(Sample sample) {
    return new DailyWindow(
        sum.add(sample.value().toDecimal()), count + 1, sample.isAfter(last) ? sample : last);
  }

  /** The window less one of its several values, given the sample that is then its last. */
  public DailyWindow without(Ratio value, Sample remainingLast) {
    return new DailyWindow(sum.subtract(value.toDecimal()), count - 1, remainingLast);
  }

  public Ratio average() {
    return Ratio.of(sum).dividedBy(Ratio.of(count));
  }
}
