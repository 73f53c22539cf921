package io.plimsoll.core.columns;

import java.util.List;

/**
 * One number about a column's values in one period. All but {@link #FILLED} leave NULLs out, and
 * all but the sums count rows.
 */
public enum Statistic {
  /** Not NULL. */
  FILLED,
  /** How many different values there are. Text is compared character by character. */
  DISTINCT,
  /** Those that hold the commonest value. */
  COMMONEST,

  /** Of numbers, like the next four. They leave out NaN and the infinities. */
  ZERO,
  NEGATIVE,
  /** Not whole. */
  FRACTIONAL,
  /** The sum of the natural logarithms of the sizes of those that are not zero. */
  LOG_SUM,
  /** The sum of the squares of those logarithms. */
  LOG_SQUARES,

  /** Of text, like the rest. In lower case and trimmed, it is one of {@link #PLACEHOLDERS}. */
  PLACEHOLDER,
  /** The sum of the lengths, in characters. */
  LENGTH_SUM,
  LENGTH_SQUARES,
  /** Changed by putting it in lower case. */
  HAS_UPPER_CASE,
  /** Changed by putting it in upper case. */
  HAS_LOWER_CASE,
  /** Starts or ends with a space. */
  PADDED,
  STARTS_WITH_DIGIT;

  /** What people write for "no value". */
  public static final List<String> PLACEHOLDERS =
      List.of("", "-", "?", "n/a", "nan", "nil", "none", "null", "tbd", "undefined", "unknown");
}
