package io.plimsoll.core.learning.training;

import io.plimsoll.core.input.Ids;
import io.plimsoll.core.learning.ReadingLabel;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Map;

/**
 * One reading of a series, as its learners take it.
 *
 * @param values by {@link #idOf group}; a series without groups has one, under {@link #WHOLE}
 * @param absent what it says of the known groups that it has no value for
 */
public record TrainingStep(
    LocalDate date, LocalTime time, ReadingLabel label, Map<Long, Double> values, Absent absent) {
  public static final long WHOLE = 0;

  /** Each group has a learner of its own. */
  public static final int MAX_GROUPS = 500;

  /** What a group without a value is taken to have. */
  public enum Absent {
    UNKNOWN,
    ZERO,
    UNCHANGED
  }

  /** Stands for a group's key, which can be long. */
  public static long idOf(String groupKey) {
    return Ids.of(groupKey);
  }
}
