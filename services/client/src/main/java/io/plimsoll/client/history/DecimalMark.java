package io.plimsoll.client.history;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two ways to write numbers: whichever mark is not the decimal one divides thousands. */
enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private static final int MAX_CHARACTERS = 80;

  private final Pattern number;

  DecimalMark(char decimal, char thousands) {
    // Groups of two come before the last three in India: 12,34,567.
    String grouped =
        "[1-9]\\d{0,2}(?<gap>[%s '’_])(?:\\d{2,3}\\k<gap>)*\\d{3}".formatted(thousands);
    this.number =
        Pattern.compile(
            "\\+?(?<whole>\\d+|%s)(?:[%s](?<fraction>\\d*))?(?<exponent>[eE][+-]?\\d{1,3})?"
                .formatted(grouped, decimal));
  }

  /** The number with just the digits that were written, so that its scale tells its precision. */
  Optional<BigDecimal> read(String text) {
    Matcher parts = number.matcher(text);
    if (text.length() > MAX_CHARACTERS || !parts.matches()) {
      return Optional.empty();
    }
    String gap = parts.group("gap");
    // No program divides thousands before an exponent, so 1.500E+03 has a decimal point.
    if (gap != null && parts.group("exponent") != null) {
      return Optional.empty();
    }
    return Optional.of(
        new BigDecimal(
            (gap == null ? parts.group("whole") : parts.group("whole").replace(gap, ""))
                + "."
                + requireNonNullElse(parts.group("fraction"), "")
                + requireNonNullElse(parts.group("exponent"), "")));
  }
}
