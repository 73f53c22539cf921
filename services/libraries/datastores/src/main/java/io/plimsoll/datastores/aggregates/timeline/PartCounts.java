package io.plimsoll.datastores.aggregates.timeline;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What one pass found in a part of a source. Days are in the container's zone. */
public final class PartCounts {
  private final List<TimeCounts.Bucket> buckets;
  private final LocalDate readOn;

  PartCounts(List<TimeCounts.Bucket> buckets, LocalDate readOn) {
    this.buckets = buckets;
    this.readOn = readOn;
  }

  /**
   * Whether a new pass over the same rows would add nothing. Rows that were ahead may have come.
   */
  public boolean holdsOn(LocalDate today) {
    return !today.isBefore(readOn)
        && daysOf(buckets.stream().filter(TimeCounts.Bucket::ahead))
            .allMatch(day -> today.equals(readOn) && day.isAfter(today.plusDays(1)));
  }

  /** Both days are included. */
  public boolean hasRowsBetween(LocalDate first, LocalDate last) {
    return daysOf(buckets.stream()).anyMatch(day -> !day.isBefore(first) && !day.isAfter(last));
  }

  /** How many counts it holds. */
  public int size() {
    return buckets.size();
  }

  List<TimeCounts.Bucket> buckets() {
    return buckets;
  }

  private static Stream<LocalDate> daysOf(Stream<TimeCounts.Bucket> some) {
    return some.map(TimeCounts.Bucket::latest)
        .filter(Objects::nonNull)
        .map(LocalDateTime::toLocalDate);
  }
}
