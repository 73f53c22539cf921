package io.plimsoll.core.input;

import java.math.BigDecimal;

/** The limits on numbers. Unbounded, arithmetic on {@code 1e100000000} would never end. */
public final class Numbers {
  private static final int MAX_DIGITS = 76;
  private static final int MAX_EXPONENT = 308;
  private static final int MAX_CHARACTERS = MAX_DIGITS + MAX_EXPONENT + 8;

  private Numbers() {}

  public static BigDecimal parse(String field, String text) {
    if (text.length() > MAX_CHARACTERS) {
      throw tooLarge(field);
    }
    try {
      return bounded(field, new BigDecimal(text));
    } catch (NumberFormatException e) {
      throw new InvalidInputException(field, "must be a number, not " + Text.quoted(text));
    }
  }

  /** Accepts a number within the limits, and returns it in {@link #plain} form. */
  public static BigDecimal bounded(String field, BigDecimal value) {
    if (value.signum() == 0) {
      return BigDecimal.ZERO;
    }
    long exponent = (long) value.precision() - value.scale() - 1;
    if (Math.abs(exponent) > MAX_EXPONENT || value.stripTrailingZeros().precision() > MAX_DIGITS) {
      throw tooLarge(field);
    }
    return plain(value);
  }

  /**
   * The one spelling of a number, so that equal numbers are equal objects: 1.50 is 1.5, 1E+2 is
   * 100.
   */
  public static BigDecimal plain(BigDecimal value) {
    if (value.scale() == 0) {
      return value;
    }
    BigDecimal stripped = value.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  /** Every digit, with commas between the thousands. A formatter takes ten times as long. */
  public static String grouped(BigDecimal value) {
    StringBuilder text = new StringBuilder(value.toPlainString());
    int point = text.indexOf(".");
    int firstDigit = value.signum() < 0 ? 1 : 0;
    for (int comma = (point < 0 ? text.length() : point) - 3; comma > firstDigit; comma -= 3) {
      text.insert(comma, ',');
    }
    return text.toString();
  }

  /** Accepts a number of rows. */
  public static long count(String field, long value) {
    if (value < 0) {
      throw new InvalidInputException(field, "must not be negative");
    }
    return value;
  }

  private static InvalidInputException tooLarge(String field) {
    return new InvalidInputException(
        field,
        "must have at most " + MAX_DIGITS + " digits and an exponent within " + MAX_EXPONENT);
  }
}
