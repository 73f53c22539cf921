package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.Sample;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * How far into a series' history its model has learned. When history changes behind it, it goes
 * back to the newest checkpoint that still holds, or to the start.
 *
 * <p>A model is a function of history and the anchor. The anchor moves only with the dates of loads
 * and changes, never with how far learning has come, so limits do not depend on timing.
 *
 * @param positions those that have a checkpoint, oldest first
 * @param target the reading that it is on its way to
 * @param anchor the date from which, less some weeks, every reading is learned and not only each
 *     date's last
 */
public record TrainingCursor(
    List<TrainingPosition> positions,
    TrainingTarget target,
    LocalDate anchor,
    long nextCheckpoint) {
  static final int DETAILED_DAYS = 28;

  /** There is a checkpoint before any change that is no older than this. */
  private static final int CHECKPOINTED_DAYS = 21;

  /** More than lies between monthly loads. */
  private static final int LONGEST_ADVANCE_DAYS = 35;

  public TrainingCursor {
    positions = List.copyOf(positions);
  }

  public static TrainingCursor start(TrainingTarget target) {
    return new TrainingCursor(List.of(), target, target.date(), 1);
  }

  public Optional<TrainingPosition> last() {
    return positions.isEmpty()
        ? Optional.empty()
        : Optional.of(positions.get(positions.size() - 1));
  }

  /** Goes back before all that another reading must not be forecast from. */
  public TrainingCursor withTarget(TrainingTarget next) {
    TrainingCursor cursor = new TrainingCursor(positions, next, anchor, nextCheckpoint);
    if (next.date().isBefore(anchor)) {
      cursor = cursor.anchoredAt(next.date());
    } else if (isOld(next.date())
        || next.date().isAfter(target.date().plusDays(LONGEST_ADVANCE_DAYS))) {
      cursor = cursor.anchoredRecently();
    }
    if (!Objects.equals(target.replaced(), next.replaced())) {
      for (TrainingTarget either : List.of(target, next)) {
        TrainingTarget.Replaced replaced = either.replaced();
        cursor = replaced == null ? cursor : cursor.before(replaced.date());
      }
    }
    return cursor.keeping(it -> it.leadsTo(next.moment()));
  }

  public TrainingCursor afterRecording(LocalDate date, Sample sample) {
    return changedOn(date).keeping(it -> it.isBefore(date, sample));
  }

  /** Goes back before a date whose readings have changed. */
  public TrainingCursor before(LocalDate date) {
    return changedOn(date).keeping(it -> it.date().isBefore(date));
  }

  /** Goes back before the readings from a time on, of which people have said something. */
  public TrainingCursor before(Instant takenAt) {
    return changedOn(LocalDate.ofInstant(takenAt, ZoneOffset.UTC))
        .keeping(it -> it.latestTakenAt().isBefore(takenAt));
  }

  /** Learns the very same model again. */
  public TrainingCursor restarted() {
    return keeping(it -> false);
  }

  TrainingCursor at(List<TrainingPosition> reached, long unusedCheckpoint) {
    return new TrainingCursor(reached, target, anchor, unusedCheckpoint);
  }

  /** Starting again after an old change must not cost more the older a series is. */
  private TrainingCursor changedOn(LocalDate date) {
    return isOld(date) ? anchoredRecently() : this;
  }

  private boolean isOld(LocalDate date) {
    return date.isBefore(target.date().minusDays(CHECKPOINTED_DAYS));
  }

  private TrainingCursor anchoredRecently() {
    LocalDate recent = target.date().minusDays(DETAILED_DAYS);
    return recent.isAfter(anchor) ? anchoredAt(recent) : this;
  }

  private TrainingCursor anchoredAt(LocalDate date) {
    return new TrainingCursor(List.of(), target, date, nextCheckpoint);
  }

  private TrainingCursor keeping(Predicate<TrainingPosition> holds) {
    return at(positions.stream().takeWhile(holds).toList(), nextCheckpoint);
  }
}
