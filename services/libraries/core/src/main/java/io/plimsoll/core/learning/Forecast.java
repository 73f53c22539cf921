package io.plimsoll.core.learning;

import io.plimsoll.core.learning.math.NumberInterval;
import java.util.List;

/** What the learner expects of a reading. */
public sealed interface Forecast {
  /** The history that a band takes: three of each weekday, so that a median can outvote a fault. */
  int HISTORY_DAYS = 21;

  /** History is short by at least this many days, which is one or more. */
  record TooEarly(int daysNeeded) implements Forecast {}

  /**
   * Inclusive, finite limits in the units of the reading.
   *
   * @param repairs the values beyond the limits that pass because they put an earlier fault right
   * @param reason a clause for a sentence, such as "it grows by about 1,200 on Tuesdays"
   */
  record Band(double expected, double min, double max, List<NumberInterval> repairs, String reason)
      implements Forecast {
    public Band {
      repairs = List.copyOf(repairs);
    }

    public Band(double expected, double min, double max, String reason) {
      this(expected, min, max, List.of(), reason);
    }

    /** A reading alarms exactly when this is false. */
    public boolean contains(double value) {
      Band band = limitsFor(value);
      return band.min <= value && value <= band.max;
    }

    /** The limits to show beside a value: those of a repair, if it passes only as that. */
    public Band limitsFor(double value) {
      for (NumberInterval repair : repairs) {
        if (repair.contains(value) && (value < min || value > max)) {
          return new Band(repair.min() / 2 + repair.max() / 2, repair.min(), repair.max(), reason);
        }
      }
      return this;
    }
  }
}
