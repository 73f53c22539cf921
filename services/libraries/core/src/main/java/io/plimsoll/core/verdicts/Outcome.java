package io.plimsoll.core.verdicts;

import io.plimsoll.core.input.Labelled;

/** How a check or a scan came out, best first. A scan's outcome is the worst of its checks'. */
public enum Outcome implements Labelled {
  PASSED,
  NOT_ASSERTED,
  WARNED,
  ERROR,
  FAILED;

  /** Whether the value was compared with limits at all. */
  public boolean isJudged() {
    return this == PASSED || isAnomalous();
  }

  public boolean isAnomalous() {
    return this == WARNED || this == FAILED;
  }
}
