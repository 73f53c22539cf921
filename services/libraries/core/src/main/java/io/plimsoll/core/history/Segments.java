package io.plimsoll.core.history;

import io.plimsoll.core.input.Labelled;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How rows are cut into spans of time.
 *
 * @param timeZone whose days and hours they are; null for the container's
 * @param lookback only segments that reach into this span before the reading are judged, and later
 *     ones
 * @param reportMissing whether an empty segment between two others counts as 0
 * @param skipOpen whether a segment that has not ended is spared the minimum
 */
public record Segments(
    Interval interval,
    @Nullable ZoneId timeZone,
    @Nullable Duration lookback,
    boolean reportMissing,
    boolean skipOpen) {

  /** The length of a segment. Weeks start on Monday. */
  public enum Interval implements Labelled {
    HOURLY,
    DAILY,
    WEEKLY,
    MONTHLY,
    YEARLY;

    @Override
    public String label() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
  }
}
