package io.plimsoll.core.adaptive;

/**
 * What faulty loads left missing or in excess, which the next loads may put right without alarm.
 *
 * @param due from the excess, as a negative, to what is missing
 */
record Backlog(Span due, int readingsLeft) {
  static final Backlog NONE = new Backlog(new Span(0, 0), 0);

  /** An allowance hides new faults of its own size, so it ends soon after the last sign of it. */
  private static final int REPAIR_READINGS = 12;

  Backlog afterFault(double surplus) {
    return new Backlog(
        new Span(due.min() - Math.max(0, surplus), due.max() - Math.min(0, surplus)),
        REPAIR_READINGS);
  }

  Backlog afterRepair(double surplus) {
    return new Backlog(
        new Span(
            Math.min(0, due.min() - Math.min(0, surplus)),
            Math.max(0, due.max() - Math.max(0, surplus))),
        REPAIR_READINGS);
  }

  Backlog afterOrdinaryLoad() {
    return readingsLeft > 1 ? new Backlog(due, readingsLeft - 1) : NONE;
  }
}
