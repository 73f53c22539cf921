package io.plimsoll.core.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a person has said of a series' readings from one time to another, both included.
 *
 * @param anomalyId the anomaly that was a false alarm; null if the readings are a new level
 */
public record Feedback(@Nullable Long anomalyId, Instant from, Instant to) {
  public boolean covers(Instant takenAt) {
    return !takenAt.isBefore(from) && !takenAt.isAfter(to);
  }
}
