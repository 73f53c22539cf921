package io.plimsoll.core.anomalies;

import io.plimsoll.core.input.Labelled;
import java.util.List;

/** Active and Acknowledged are open; the others are archived. */
public enum AnomalyStatus implements Labelled {
  ACTIVE("Active"),
  ACKNOWLEDGED("Acknowledged"),
  RESOLVED("Resolved"),
  /** A false alarm. */
  INVALID("Invalid"),
  DISCARDED("Discarded");

  public static final List<AnomalyStatus> OPEN = List.of(ACTIVE, ACKNOWLEDGED);

  private final String label;

  AnomalyStatus(String label) {
    this.label = label;
  }

  public boolean isOpen() {
    return OPEN.contains(this);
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
