package io.plimsoll.measurer.planner;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.UnaccountedRows;
import java.util.List;

/**
 * When a container whose rows are estimated is counted all the same. An estimate can be far off, so
 * only an exact count may stop a pipeline.
 */
final class EstimatePolicy {
  private EstimatePolicy() {}

  /** The fixed limits outside which an estimate is replaced by a count, because it would block. */
  static List<Range> limitsToConfirm(List<Check> checks) {
    return checks.stream()
        .filter(check -> canBlockOnCount(check) && hasFixedLimits(check))
        .map(check -> check.assertion().widestLimits())
        .distinct()
        .toList();
  }

  /**
   * Whether a check can block on how the count compares with earlier ones. Then those must be exact
   * too, or the error of an estimate would show as a change.
   */
  static boolean areRuledOutBy(List<Check> checks) {
    return checks.stream().anyMatch(check -> canBlockOnCount(check) && !hasFixedLimits(check));
  }

  private static boolean canBlockOnCount(Check check) {
    Assertion assertion = check.assertion();
    return check.blocking()
        && (assertion.fail() != null || assertion.isDynamic())
        && (assertion.series().equals(Series.ROW_COUNT)
            || assertion.series().equals(UnaccountedRows.SERIES));
  }

  private static boolean hasFixedLimits(Check check) {
    Assertion assertion = check.assertion();
    return assertion.series().equals(Series.ROW_COUNT)
        && assertion.baselines().isEmpty()
        && !assertion.isDynamic()
        && check.learner() == null;
  }
}
