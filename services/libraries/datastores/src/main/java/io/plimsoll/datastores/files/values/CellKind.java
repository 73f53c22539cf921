package io.plimsoll.datastores.files.values;

import io.plimsoll.core.spelling.DecimalMark;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** What one cell looks like. Some kinds are values only once the column has settled a spelling. */
public enum CellKind {
  INTEGER,
  DECIMAL,
  DOUBLE,
  /** Such as 1.234, where the point may divide thousands. */
  POINT_OR_THOUSANDS,
  /** The same with a last 0, which a program that writes 950 and not 950.000 would have dropped. */
  POINT_OR_ROUND_THOUSANDS,
  /** Such as 1e+05 or NaN. */
  FLOAT_WITHOUT_MARK,
  COMMA_OR_THOUSANDS,
  /** Such as 1,234.50. */
  WITH_POINT,
  /** Such as 1.234,50. */
  WITH_COMMA,
  /** Such as 1 234 or (5). */
  WITHOUT_MARK,
  /** A JSON string with a number in it. */
  QUOTED_NUMBER,
  DATE,
  TIMESTAMP,
  INSTANT,
  /** Such as 4 Mar 2026, which means the same in any order of day and month. */
  SPELT_TIME,
  /** Such as 03/04/2026. */
  UNORDERED_TIME,
  TIME_OF_DAY,
  BOOLEAN,
  JSON,
  /** Such as n/a. */
  NULL_MARKER,
  /** Such as NA, which may be a value too. */
  NULL_WORD,
  /** Such as 01234: a code, and text. */
  DIGITS,
  /** It may stand for nothing, or for 0. */
  DASH,
  TEXT;

  public static Set<CellKind> numbers() {
    return EnumSet.range(INTEGER, WITHOUT_MARK);
  }

  public static Set<CellKind> times() {
    return EnumSet.range(DATE, UNORDERED_TIME);
  }

  public static Set<CellKind> markers() {
    return EnumSet.of(NULL_MARKER, NULL_WORD);
  }

  /** The numbers that only this mark can read. */
  public static Set<CellKind> proofOf(DecimalMark mark) {
    return mark == DecimalMark.POINT
        ? EnumSet.of(DECIMAL, DOUBLE, WITH_POINT)
        : EnumSet.of(WITH_COMMA);
  }

  /** The narrowest type that takes all these as they are written, or else {@code VARCHAR}. */
  public static CellType typeOf(Set<CellKind> kinds) {
    return Stream.of(CellType.values())
        .filter(type -> takenBy(type).containsAll(kinds))
        .findFirst()
        .orElseThrow();
  }

  private static Set<CellKind> takenBy(CellType type) {
    return switch (type) {
      case BIGINT -> EnumSet.of(INTEGER);
      case DECIMAL -> EnumSet.of(INTEGER, DECIMAL, POINT_OR_THOUSANDS, POINT_OR_ROUND_THOUSANDS);
      case DOUBLE -> EnumSet.range(INTEGER, FLOAT_WITHOUT_MARK);
      case BOOLEAN -> EnumSet.of(BOOLEAN);
      case DATE -> EnumSet.of(DATE);
      case TIMESTAMP -> EnumSet.of(DATE, TIMESTAMP);
      case INSTANT -> EnumSet.of(INSTANT);
      case JSON -> EnumSet.of(JSON);
      case VARCHAR -> EnumSet.allOf(CellKind.class);
    };
  }
}
