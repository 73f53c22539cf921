package io.plimsoll.core.columns.measures;

import io.plimsoll.core.learning.Sensitivity;
import java.util.Comparator;
import java.util.List;

/**
 * A table's one budget of false alarms. The more measures it has, and the wilder they are, the
 * further the greatest move of an ordinary day goes. So all its limits are widened by how far that
 * has gone.
 */
record Tolerance(double ofTable, Sensitivity sensitivity) {
  /** Under it, the moves of different days can be compared. */
  static final Tolerance NEUTRAL = new Tolerance(1, Sensitivity.DEFAULT);

  /** Four days in five are to stay within this share of the limits. */
  private static final double ORDINARY = 0.45;

  private static final int FEWEST_DAYS = 10;

  /** Takes each earlier day's greatest move, under the neutral tolerance. */
  static Tolerance of(List<Double> greatestMoves, Sensitivity sensitivity) {
    if (greatestMoves.size() < FEWEST_DAYS) {
      return new Tolerance(1.3, sensitivity);
    }
    List<Double> sorted = greatestMoves.stream().sorted(Comparator.reverseOrder()).toList();
    double high = sorted.get(sorted.size() / 5);
    return new Tolerance(Math.max(0.85, Math.min(2, high / ORDINARY)), sensitivity);
  }
}
