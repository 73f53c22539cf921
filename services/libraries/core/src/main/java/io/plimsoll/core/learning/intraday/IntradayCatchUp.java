package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.math.NumberInterval;

/**
 * What faulty loads left missing or in excess, which the next loads may put right without alarm.
 *
 * @param due from the excess, as a negative, to what is missing
 */
record IntradayCatchUp(NumberInterval due, int readingsLeft) {
  static final IntradayCatchUp NONE = new IntradayCatchUp(new NumberInterval(0, 0), 0);

  /** An allowance hides new faults of its own size, so it ends soon after the last sign of it. */
  private static final int REPAIR_READINGS = 12;

  IntradayCatchUp afterFault(double residual) {
    return new IntradayCatchUp(
        new NumberInterval(due.min() - Math.max(0, residual), due.max() - Math.min(0, residual)),
        REPAIR_READINGS);
  }

  IntradayCatchUp afterOrdinaryLoad() {
    return readingsLeft > 1 ? new IntradayCatchUp(due, readingsLeft - 1) : NONE;
  }
}
