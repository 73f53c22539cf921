package io.plimsoll.core.learning.math;

/**
 * The scale on which amounts are compared. Amounts that are never negative vary in proportion to
 * their size, so they are compared by logarithm; the others as multiples of their usual size.
 *
 * @param unit positive; on the logarithmic scale, the size below which proportions stop mattering
 */
public record ValueScale(boolean logarithmic, double unit) {
  /** Units that differ by less than this factor give nearly the same bands. */
  private static final double MAX_UNIT_RATIO = 8;

  private static final double EPSILON = 1e-6;

  public double of(double amount) {
    return logarithmic ? StrictMath.log1p(amount / unit) : amount / unit;
  }

  public double amount(double point) {
    return unit * (logarithmic ? StrictMath.expm1(point) : point);
  }

  /** Whether the amount is something that was loaded, as opposed to nothing or a loss. */
  public boolean isLoad(double amount) {
    return !logarithmic || amount >= epsilon();
  }

  public boolean isEmpty(double amount) {
    return logarithmic && Math.abs(amount) < epsilon();
  }

  /** The least amount that is more than what rounding leaves of nothing. */
  public double epsilon() {
    return Math.min(1, EPSILON * unit);
  }

  /** The size against which a difference from this amount is large or small. */
  public double sizeAt(double amount) {
    return logarithmic ? unit + amount : unit;
  }

  public boolean resembles(ValueScale other) {
    return logarithmic == other.logarithmic
        && unit < MAX_UNIT_RATIO * other.unit
        && other.unit < MAX_UNIT_RATIO * unit;
  }
}
