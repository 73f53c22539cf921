package io.plimsoll.core.adaptive;

/** What the learner expects of a reading. */
public sealed interface Forecast {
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
