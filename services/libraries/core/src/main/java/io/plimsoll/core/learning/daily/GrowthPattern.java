package io.plimsoll.core.learning.daily;

/** How one day's value follows from the day before. */
public enum GrowthPattern {
  /** Append-only: what a day adds is learned. */
  GROWS,
  /** Under retention: new days come and old ones go, so the net change is learned. */
  ROLLS,
  /** A full refresh, and most metrics that are not totals: the value itself is learned. */
  REPLACED;

  /** Whether a day's amount is the change of the value and not the value. */
  public boolean carriesOver() {
    return this != REPLACED;
  }
}
