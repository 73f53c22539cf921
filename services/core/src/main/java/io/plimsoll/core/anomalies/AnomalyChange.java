package io.plimsoll.core.anomalies;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** What happened to an anomaly. */
public enum AnomalyChange implements Labelled {
  OPENED,
  RECURRED,
  /** It went from warned to failed. */
  ESCALATED,
  /** A person changed it, or archived its check. */
  TRIAGED,
  /** Its check passed. */
  RESOLVED;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
