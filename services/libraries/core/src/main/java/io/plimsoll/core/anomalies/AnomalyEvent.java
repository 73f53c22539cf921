package io.plimsoll.core.anomalies;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A step in an anomaly's life, with its whole state afterwards.
 *
 * @param actor who decided it, if a person did
 * @param comment that person's comment, or why Plimsoll archived it
 * @param quiet whether the verdict behind it fell in a quiet period
 */
public record AnomalyEvent(
    AnomalyChange change,
    @Nullable AnomalyStatus previousStatus,
    Instant changedAt,
    @Nullable String actor,
    @Nullable String comment,
    boolean quiet,
    Anomaly anomaly) {
  public boolean declaredFalseAlarm() {
    return anomaly.status() == AnomalyStatus.INVALID && previousStatus != AnomalyStatus.INVALID;
  }
}
