package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * The last step that was learned of one business date.
 *
 * @param checkpoint names the model as it was after that step
 * @param sampleId the reading's; null if a later reading of the date cannot simply be added
 * @param takenAt when the last real reading was taken
 * @param latestTakenAt when the latest of all the readings so far was, which is no earlier
 * @param judged whether the step is a reading that got a verdict
 */
public record TrainingPosition(
    long checkpoint,
    LocalDate date,
    LocalTime time,
    @Nullable String sampleId,
    Instant takenAt,
    Instant latestTakenAt,
    boolean judged) {

  /** Whether a reading of a date comes after this step, so that nothing need be unlearned. */
  boolean isBefore(LocalDate other, Sample sample) {
    return date.isBefore(other)
        || (date.equals(other)
            && sampleId != null
            && sample.isAfter(new Sample(sampleId, takenAt, Ratio.ZERO)));
  }

  /** Whether a reading at that moment is forecast from this step, among others. */
  boolean leadsTo(ReadingTime target) {
    return date.isBefore(target.businessDate())
        || (date.equals(target.businessDate()) && judged && !takenAt.isAfter(target.takenAt()));
  }
}
