package io.plimsoll.core.columns.measures;

/** Puts a measure where its noise is about the same at every level. */
enum Scale {
  /** The arcsine of a share's root. From none to 9% of the rows is 0.3, as is from half to 78%. */
  SHARE,
  LOGARITHM;

  /** The logarithm of a number far beyond any real amount, and well within a double. */
  private static final double LARGEST = 100;

  double positionOf(double value) {
    return this == SHARE ? Math.asin(Math.sqrt(Math.max(0, Math.min(1, value)))) : Math.log(value);
  }

  double valueAt(double position) {
    return this == SHARE
        ? Math.pow(Math.sin(Math.max(0, Math.min(Math.PI / 2, position))), 2)
        : Math.exp(Math.max(-LARGEST, Math.min(LARGEST, position)));
  }
}
