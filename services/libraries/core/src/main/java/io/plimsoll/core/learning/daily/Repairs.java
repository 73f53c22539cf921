package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;
import java.util.ArrayList;
import java.util.List;

/**
 * Which changes of a total pass as the repair of an earlier fault: those near the exact repair, and
 * nothing between that and an ordinary load.
 *
 * @param expected the change that a load brings without a repair
 * @param ordinary the changes that pass without a repair
 * @param grows whether the change is the load itself, and not what is left of it after a purge
 */
public record Repairs(double expected, NumberInterval ordinary, boolean grows) {
  /** A repair may be off as far as an ordinary load, but within these parts of its size. */
  private static final double MIN_TOLERANCE = 0.1;

  private static final double MAX_TOLERANCE = 0.3;

  /** An alarm is mild within this multiple of the distance to its limit, or this part of a load. */
  private static final double MILD_DISTANCE = 1.25;

  private static final double MILD_SHARE = 0.35;

  /** A mild alarm may well be false, so nothing is owed for it. */
  public boolean isOwedAfter(double change) {
    double residual = Math.abs(change - expected);
    double limit = change < expected ? ordinary.min() : ordinary.max();
    return (grows && change <= 0)
        || (residual > MILD_DISTANCE * Math.abs(limit - expected)
            && (!grows || residual > MILD_SHARE * expected));
  }

  /** The totals that make up for a shortfall, or for an excess if it is negative. */
  public List<NumberInterval> totals(double start, double shortfall) {
    double exact = expected + shortfall;
    double size = Math.abs(shortfall);
    double tolerance =
        Math.max(
            MIN_TOLERANCE * size,
            Math.min(MAX_TOLERANCE * size, ordinary.max() / 2 - ordinary.min() / 2));
    double min = exact - tolerance;
    double max = exact + tolerance;
    // Where a duplicate can be told from the repair, a change counts as the nearer of the two.
    double duplicate = 2 * expected;
    if (grows && Math.abs(duplicate - exact) > MIN_TOLERANCE * duplicate) {
      double between = exact / 2 + duplicate / 2;
      min = duplicate < exact ? Math.max(min, between) : min;
      max = duplicate > exact ? Math.min(max, between) : max;
    }
    List<NumberInterval> totals = new ArrayList<>();
    if (grows && min <= 0 && max >= 0) {
      // A total that has not moved at all is a missed load, whatever was to be removed.
      double least = Math.max(Math.ulp(start), SeriesTraits.ROUNDING * Math.abs(start));
      totals.add(new NumberInterval(start + min, start - least));
      totals.add(new NumberInterval(start + least, start + max));
    } else {
      totals.add(new NumberInterval(start + min, start + max));
    }
    boolean passesAnyway = ordinary.contains(min) && ordinary.contains(max);
    totals.removeIf(it -> passesAnyway || !(it.min() <= it.max()));
    return totals;
  }
}
