package io.plimsoll.core.history;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An exact quotient. Averages and percentages stay in this form until they are shown. */
public final class Ratio implements Comparable<Ratio> {
  public static final Ratio ZERO = of(BigDecimal.ZERO);

  private static final BigInteger FIVE = BigInteger.valueOf(5);

  private final BigDecimal numerator;

  /** Always positive. */
  private final BigDecimal denominator;

  private Ratio(BigDecimal numerator, BigDecimal denominator) {
    if (denominator.signum() == 0) {
      throw new ArithmeticException("Division by zero");
    }
    this.numerator = denominator.signum() < 0 ? numerator.negate() : numerator;
    this.denominator = denominator.abs();
  }

  public static Ratio of(BigDecimal value) {
    return new Ratio(value, BigDecimal.ONE);
  }

  public static Ratio of(long value) {
    return of(BigDecimal.valueOf(value));
  }

  public Ratio plus(Ratio other) {
    if (denominator.compareTo(other.denominator) == 0) {
      return new Ratio(numerator.add(other.numerator), denominator);
    }
    return new Ratio(
        numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
        denominator.multiply(other.denominator));
  }

  public Ratio minus(Ratio other) {
    return plus(new Ratio(other.numerator.negate(), other.denominator));
  }

  public Ratio times(Ratio other) {
    return new Ratio(numerator.multiply(other.numerator), denominator.multiply(other.denominator));
  }

  public Ratio dividedBy(Ratio other) {
    return new Ratio(numerator.multiply(other.denominator), denominator.multiply(other.numerator));
  }

  public int signum() {
    return numerator.signum();
  }

  public int compareWith(BigDecimal other) {
    return numerator.compareTo(other.multiply(denominator));
  }

  public BigDecimal rounded(int decimals, RoundingMode mode) {
    return Numbers.plain(numerator.divide(denominator, decimals, mode));
  }

  /** Every digit if the quotient ends, otherwise the first 34. */
  public BigDecimal toDecimal() {
    if (denominator.compareTo(BigDecimal.ONE) == 0) {
      return Numbers.plain(numerator);
    }
    return Numbers.plain(
        ends()
            ? numerator.divide(denominator)
            : numerator.divide(denominator, MathContext.DECIMAL128));
  }

  /** A quotient ends if the numerator takes away all of the denominator but its twos and fives. */
  private boolean ends() {
    BigInteger rest = denominator.unscaledValue();
    rest = rest.shiftRight(rest.getLowestSetBit());
    while (rest.mod(FIVE).signum() == 0) {
      rest = rest.divide(FIVE);
    }
    return numerator.unscaledValue().mod(rest).signum() == 0;
  }

  /** Reads what {@link #exactly} wrote, given a reader of its decimals. */
  public static Ratio parse(String text, Function<String, BigDecimal> decimals) {
    int slash = text.indexOf('/');
    if (slash < 0) {
      return of(decimals.apply(text));
    }
    BigDecimal denominator = decimals.apply(text.substring(slash + 1));
    if (denominator.signum() == 0) {
      throw new InvalidInputException("value", "must not divide by zero");
    }
    return new Ratio(decimals.apply(text.substring(0, slash)), denominator);
  }

  /** A decimal if the quotient ends, otherwise a fraction such as 10/3. */
  public String exactly() {
    BigDecimal decimal = toDecimal();
    return compareWith(decimal) == 0
        ? decimal.toPlainString()
        : numerator.toPlainString() + "/" + denominator.toPlainString();
  }

  @Override
  public int compareTo(Ratio other) {
    return numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ratio ratio && compareTo(ratio) == 0;
  }

  @Override
  public int hashCode() {
    return toDecimal().hashCode();
  }

  @Override
  public String toString() {
    return toDecimal().toPlainString();
  }
}
