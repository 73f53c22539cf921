package io.plimsoll.runtime.roles;

/** How a role is, best first. */
public enum Health {
  /** It would process a load now. */
  READY,
  /** It is starting, or waits for something else. A restart would not help. */
  WAITING,
  /** It has stopped for good, or its own work keeps it from getting anywhere. */
  DEAD;

  public Health and(Health other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
