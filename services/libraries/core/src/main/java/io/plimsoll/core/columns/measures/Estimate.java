package io.plimsoll.core.columns.measures;

import java.util.Optional;

/**
 * A measure on one day.
 *
 * @param position on the measure's scale
 * @param noise the standard error that comes from having only so many rows
 */
record Estimate(double position, double noise) {
  /** Fewer rows than this describe nothing. */
  static final int FEWEST_ROWS = 8;

  static Optional<Estimate> ofShare(double part, double rows) {
    return rows < FEWEST_ROWS
        ? Optional.empty()
        : Optional.of(new Estimate(Scale.SHARE.positionOf(part / rows), 0.5 / Math.sqrt(rows)));
  }

  /** Of a value that is on its scale already, from rows that differ by so much. */
  static Optional<Estimate> of(double position, double deviation, double rows) {
    return rows < FEWEST_ROWS || !Double.isFinite(position) || !Double.isFinite(deviation)
        ? Optional.empty()
        : Optional.of(new Estimate(position, deviation / Math.sqrt(rows)));
  }
}
