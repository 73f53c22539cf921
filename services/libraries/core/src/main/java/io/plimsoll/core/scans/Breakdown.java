package io.plimsoll.core.scans;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.GroupValue;
import java.util.List;
import java.util.Optional;

/**
 * What a reading knows of a series' groups or time segments. A group with no value, such as the
 * average of only NULLs, is not among them.
 *
 * @param tallies one for each of the limits in the {@link SeriesRequest}
 * @param kept if the request keeps groups: up to {@link #MAX_KEPT} of them, those with most rows
 *     first. Of a check's segments, the last {@link #MAX_CHARTED}, oldest first.
 */
public record Breakdown(List<Tally> tallies, List<GroupValue> kept) {
  public static final int MAX_KEPT = 10_000;
  public static final int MAX_LISTED = 100;
  public static final int MAX_CHARTED = 72;
  public static final Breakdown NONE = new Breakdown(List.of(), List.of());

  /**
   * The groups or segments that a range does not accept.
   *
   * @param count how many there are, however many
   * @param worst up to {@link #MAX_LISTED} of them, the furthest outside first
   */
  public record Tally(Range limits, long count, List<GroupValue> worst) {}

  public Optional<Tally> tallyOf(Range limits) {
    return tallies.stream().filter(tally -> tally.limits().equals(limits)).findFirst();
  }
}
