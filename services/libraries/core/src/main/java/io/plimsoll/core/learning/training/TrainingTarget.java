package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The reading that is to be forecast.
 *
 * @param replaced of a rerun, the earlier attempt's sample. It is still in history, since the rerun
 *     takes it out only when it is judged, but must not be learned.
 */
public record TrainingTarget(ReadingTime moment, @Nullable Replaced replaced) {
  /** A sample, and its business date. */
  public record Replaced(String sampleId, LocalDate date) {}

  public static TrainingTarget at(ReadingTime moment) {
    return new TrainingTarget(moment, null);
  }

  public LocalDate date() {
    return moment.businessDate();
  }

  boolean replaces(Sample sample) {
    return replaced != null && replaced.sampleId().equals(sample.id());
  }
}
