package io.plimsoll.core.history;

import static java.util.Comparator.comparing;

import java.time.Instant;
import java.util.Comparator;

/**
 * One recorded value.
 *
 * @param id names the scan that recorded it, so that a rerun can take it out again
 */
public record Sample(String id, Instant takenAt, Ratio value) {
  /** A total order, so that the order of arrival never decides which sample is a day's last. */
  public static final Comparator<Sample> BY_READING_TIME =
      comparing(Sample::takenAt).thenComparing(Sample::id);

  public boolean isAfter(Sample other) {
    return BY_READING_TIME.compare(this, other) > 0;
  }
}
