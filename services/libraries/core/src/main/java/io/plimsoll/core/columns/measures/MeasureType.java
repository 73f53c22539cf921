package io.plimsoll.core.columns.measures;

import io.plimsoll.core.input.Labelled;

/**
 * The general ways in which a column is described. Where several move in one column, the earlier
 * explains the later.
 */
enum MeasureType implements Labelled {
  DUPLICATES(Scale.SHARE, 0.25, Sides.UP),
  /** The usual share of the rows that falls in the day's longest stretch without any. */
  GAP(Scale.SHARE, 0.4, Sides.UP),
  NULLS(Scale.SHARE, 0.3, Sides.BOTH),
  PLACEHOLDERS(Scale.SHARE, 0.3, Sides.UP),
  ZEROS(Scale.SHARE, 0.5, Sides.BOTH),
  PADDING(Scale.SHARE, 0.35, Sides.BOTH),
  /** The geometric mean of the sizes of the numbers. */
  SIZE(Scale.LOGARITHM, 1.1, Sides.BOTH),
  NEGATIVES(Scale.SHARE, 0.55, Sides.BOTH),
  UPPER_CASE(Scale.SHARE, 0.45, Sides.BOTH),
  LOWER_CASE(Scale.SHARE, 0.45, Sides.BOTH),
  /** The share of a category's rows whose value no earlier day listed. */
  NEW_VALUES(Scale.SHARE, 0.14, Sides.UP),
  /** The share of one value of a category, when it has all but gone. */
  ABSENT(Scale.SHARE, 0.14, Sides.DOWN),
  /** The share of a key's rows that repeat another's value. */
  REPEATED_KEYS(Scale.SHARE, 0.2, Sides.UP),
  /** The share of the commonest value. */
  STUCK(Scale.SHARE, 0.5, Sides.UP),
  /** The share of one value of a category. */
  SEGMENT(Scale.SHARE, 0.2, Sides.BOTH),
  LENGTH(Scale.LOGARITHM, 0.25, Sides.BOTH),
  LEADING_DIGITS(Scale.SHARE, 0.45, Sides.BOTH),
  FRACTIONS(Scale.SHARE, 0.85, Sides.BOTH),
  /** The factor by which the sizes of the numbers typically differ from their mean. */
  SPREAD(Scale.LOGARITHM, 1, Sides.UP),
  /** How many different values there are. */
  VARIETY(Scale.LOGARITHM, 1.2, Sides.BOTH),
  /** The share of the rows that would have to move to other hours for a usual day. */
  HOURS(Scale.SHARE, 0.4, Sides.UP);

  /** Which moves can be faults. */
  enum Sides {
    UP,
    DOWN,
    BOTH
  }

  private final Scale scale;
  private final double leastMove;
  private final Sides sides;

  MeasureType(Scale scale, double leastMove, Sides sides) {
    this.scale = scale;
    this.leastMove = leastMove;
    this.sides = sides;
  }

  Scale scale() {
    return scale;
  }

  /** On its scale, the least move that matters, however sure it is. */
  double leastMove() {
    return leastMove;
  }

  boolean watches(double move) {
    return sides == Sides.BOTH || (sides == Sides.UP) == (move > 0);
  }

  /** 1 if it says that rows came twice, -1 if it says that some were lost, and otherwise 0. */
  int effectOnRows() {
    return switch (this) {
      case DUPLICATES -> 1;
      case GAP, ABSENT -> -1;
      default -> 0;
    };
  }

  /** How much wider its limits are than others'. Real amounts have more outliers than shares do. */
  double width() {
    return switch (this) {
      case SIZE -> 1.25;
      case SPREAD -> 0.8;
      default -> 1;
    };
  }
}
