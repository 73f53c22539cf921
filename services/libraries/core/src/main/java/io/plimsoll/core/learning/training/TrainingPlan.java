package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Series;

/**
 * The next slice that a series' model has to learn before it can forecast a reading.
 *
 * @param cursor where the model is once it has learned the slice
 * @param complete whether nothing is then left to learn
 */
public record TrainingPlan(TrainingSlice slice, TrainingCursor cursor, boolean complete) {

  /** Plans at most so many steps. With none, it only tells whether any are left. */
  public static TrainingPlan of(
      Series series,
      History history,
      BusinessCalendar businessCalendar,
      TrainingCursor cursor,
      int mostSteps) {
    return new TrainingPlanner(series, history, businessCalendar, cursor).plan(mostSteps);
  }

  /** Whether there is no history to learn from, and so no model. */
  public boolean isUntrained() {
    return complete && cursor.positions().isEmpty();
  }
}
