package io.plimsoll.core.verdicts;

import io.plimsoll.core.history.Ratio;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The groups or segments that broke a check's limits.
 *
 * @param count how many did, out of {@code judged}
 * @param listed the worst of them, first the worst
 * @param newest of time segments, the last that were judged, at fault or not, oldest first
 */
public record Breaches(long count, long judged, List<Breach> listed, List<Breach> newest) {

  /** One group or segment, with the numbers that a {@link Finding} has for a whole container. */
  public record Breach(
      String key, BigDecimal observed, @Nullable BigDecimal baseline, @Nullable BigDecimal value) {}

  public Breaches {
    listed = List.copyOf(listed);
    newest = List.copyOf(newest);
  }

  public Breaches(long count, long judged, List<Breach> listed) {
    this(count, judged, listed, List.of());
  }

  Ratio share() {
    return Ratio.of(count).dividedBy(Ratio.of(judged));
  }
}
