package io.plimsoll.core.anomalies;

import io.plimsoll.core.input.Labelled;

/** Active and Acknowledged are open; the others are archived. */
public enum AnomalyStatus implements Labelled {
  ACTIVE("Active"),
  ACKNOWLEDGED("Acknowledged"),
  RESOLVED("Resolved"),
  /** A false alarm. */
  INVALID("Invalid"),
  DISCARDED("Discarded");

  private final String label;

  AnomalyStatus(String label) {
    this.label = label;
  }

  public boolean isOpen() {
    return this == ACTIVE || this == ACKNOWLEDGED;
  }

  /**
   * An archived anomaly never reopens: its check may have a newer open one, and can have only one.
   */
  public boolean canBecome(AnomalyStatus next) {
    return isOpen() || !next.isOpen();
  }

  @Override
  public String label() {
    return label;
  }
}
