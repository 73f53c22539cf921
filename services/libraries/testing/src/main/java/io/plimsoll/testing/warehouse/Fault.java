package io.plimsoll.testing.warehouse;

/** What can go wrong with the loads of one day. */
public enum Fault {
  MISSED,
  DOUBLED,
  /** Two fifths of the rows come. */
  PARTIAL,
  /** By seven hours. */
  LATE,
  /** The table is emptied just before the load. A table that is replaced gets no rows. */
  TRUNCATED,
  /** A stream stops at 09:00 for the rest of the day. */
  DEAD;

  /** The rows that come, as a multiple of the usual ones. */
  double factor() {
    return switch (this) {
      case DOUBLED -> 2;
      case PARTIAL -> 0.4;
      default -> 1;
    };
  }
}
