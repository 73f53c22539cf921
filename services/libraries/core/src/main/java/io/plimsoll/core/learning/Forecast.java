package io.plimsoll.core.learning;

/** What the learner expects of a reading. */
public sealed interface Forecast {
  /** The history that a band takes: three of each weekday, so that a median can outvote a fault. */
  int HISTORY_DAYS = 21;

  /** History is short by at least this many days, which is one or more. */
  record TooEarly(int daysNeeded) implements Forecast {}

  /**
   * Inclusive, finite limits in the units of the reading.
   *
   * @param reason a clause for a sentence, such as "it grows by about 1,200 on Tuesdays"
   */
  record Band(double expected, double min, double max, String reason) implements Forecast {
    /** A reading alarms exactly when this is false. */
    public boolean contains(double value) {
      return min <= value && value <= max;
    }
  }
}
