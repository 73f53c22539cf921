package io.plimsoll.core.anomalies;

import io.plimsoll.core.input.Labelled;

/** What happened to an anomaly. */
public enum AnomalyChange implements Labelled {
  OPENED,
  RECURRED,
  /** It went from warned to failed. */
  ESCALATED,
  /** A person changed it, or archived its check. */
  TRIAGED,
  /** Its check passed. */
  RESOLVED
}
