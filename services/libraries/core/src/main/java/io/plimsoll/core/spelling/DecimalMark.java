package io.plimsoll.core.spelling;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/** The two ways to write numbers: whichever mark is not the decimal one divides thousands. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  /** Finds the sign of a negative number: in front, behind, or as parentheses. */
  public static final String NEGATIVE = "^[-−–(]|-$";

  private static final String GAPS = " \u00A0\u202F'’";
  private static final int MAX_CHARACTERS = 80;

  private final char decimal;
  private final Pattern number;
  private final Pattern padding;
  private final Pattern negative = Pattern.compile(NEGATIVE);

  DecimalMark(char decimal, char thousands) {
    this.decimal = decimal;
    // Groups of two come before the last three in India: 12,34,567.
    String grouped =
        "[1-9]\\d{0,2}(?:(?:[%s]\\d{3})+|(?:[%s]\\d{3})+%s)"
            .formatted(thousands, GAPS, thousands == ',' ? "|(?:,\\d\\d)+,\\d{3}" : "");
    // No program divides thousands before an exponent, so 1.500E+03 has a decimal point.
    String digits =
        "(?:(?:\\d+(?:[%1$s]\\d*)?|[%1$s]\\d+)(?:[eE][+-]?\\d{1,3})?|%2$s(?:[%1$s]\\d*)?)"
            .formatted(decimal, grouped);
    this.number = Pattern.compile("(?:\\+|[-−–] ?)?%1$s|\\(%1$s\\)|%1$s-".formatted(digits));
    this.padding = Pattern.compile("^[-+−–(]|[-)]$|[" + GAPS + thousands + "]");
  }

  public char character() {
    return decimal;
  }

  /** Matches all of a number that is written in this way. */
  public String pattern() {
    return number.pattern();
  }

  /** Finds all in a number but its digits, its decimal mark and its exponent. */
  public String padding() {
    return padding.pattern();
  }

  /** The number with just the digits that were written, so that its scale tells its precision. */
  public Optional<BigDecimal> read(String text) {
    if (text.length() > MAX_CHARACTERS || !number.matcher(text).matches()) {
      return Optional.empty();
    }
    BigDecimal size = new BigDecimal(padding.matcher(text).replaceAll("").replace(decimal, '.'));
    return Optional.of(negative.matcher(text).find() ? size.negate() : size);
  }
}
