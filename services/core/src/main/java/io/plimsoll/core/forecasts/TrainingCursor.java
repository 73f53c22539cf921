package io.plimsoll.core.forecasts;

import io.plimsoll.core.history.Moment;
import io.plimsoll.core.history.Sample;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * How far into a series' history its model has learned. When history changes behind it, it goes
 * back to the newest checkpoint that still holds, or to the start.
 *
 * @param positions those of the last few dates, oldest first
 * @param detailedFrom of earlier dates only the last reading is learned
 */
public record TrainingCursor(
    List<TrainingPosition> positions, LocalDate detailedFrom, long nextCheckpoint) {
  public static final TrainingCursor START =
      new TrainingCursor(List.of(), LocalDate.of(9999, 12, 31), 1);

  /** How many days before its first forecast a model is told every reading. */
  private static final int DETAILED_DAYS = 28;

  public TrainingCursor {
    positions = List.copyOf(positions);
  }

  public Optional<TrainingPosition> last() {
    return positions.isEmpty()
        ? Optional.empty()
        : Optional.of(positions.get(positions.size() - 1));
  }

  /** Goes back before all that a reading at that moment must not be forecast from. */
  public TrainingCursor aimedAt(Moment target) {
    LocalDate needed = target.businessDate().minusDays(DETAILED_DAYS);
    TrainingCursor detailed =
        needed.isBefore(detailedFrom)
            ? new TrainingCursor(before(needed).positions, needed, nextCheckpoint)
            : this;
    return detailed.keeping(it -> it.leadsTo(target));
  }

  public TrainingCursor afterRecording(LocalDate date, Sample sample) {
    return keeping(it -> it.isBefore(date, sample));
  }

  /** Goes back before a date whose readings have changed. */
  public TrainingCursor before(LocalDate date) {
    return keeping(it -> it.date().isBefore(date));
  }

  /** Goes back before the readings from a time on, of which people have said something. */
  public TrainingCursor before(Instant takenAt) {
    return keeping(it -> it.latestTakenAt().isBefore(takenAt));
  }

  private TrainingCursor keeping(Predicate<TrainingPosition> holds) {
    return new TrainingCursor(
        positions.stream().takeWhile(holds).toList(), detailedFrom, nextCheckpoint);
  }
}
