package io.plimsoll.core.verdicts;

import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.scans.ValueSource;
import org.jspecify.annotations.Nullable;

/** One check's part in a verdict, and the anomaly that it opened, added to or resolved. */
public record CheckResult(
    CheckReference check, boolean blocking, Finding finding, @Nullable AnomalyVersion anomaly) {

  /** An anomaly as it stood after this result. */
  public record AnomalyVersion(long id, int version) {}

  /** An estimate never stops a pipeline: where it would, the rows are counted instead. */
  public boolean blocks() {
    return blocking
        && finding.source() != ValueSource.ESTIMATE
        && (finding.outcome() == Outcome.FAILED || finding.outcome() == Outcome.ERROR);
  }
}
