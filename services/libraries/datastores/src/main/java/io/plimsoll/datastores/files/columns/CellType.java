package io.plimsoll.datastores.files.columns;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.FileFormat;
import io.plimsoll.datastores.sql.IsoText;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/**
 * The types of a CSV or JSON column, narrowest first. Patterns decide, since a cast would round 1.5
 * to a whole number and drop the zeros that lead a postcode.
 */
public enum CellType {
  BIGINT("BIGINT", "[-+]?(0|[1-9][0-9]{0,18})"),
  /** Amounts are summed exactly. More decimals than this were a float's. */
  DECIMAL("DECIMAL(38,9)", "[-+]?((0|[1-9][0-9]{0,18})([.][0-9]{0,9})?|[.][0-9]{1,9})"),
  DOUBLE(
      "DOUBLE",
      "[-+]?((0|[1-9][0-9]{0,18})([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]+)?|NaN|-?Infinity|-?inf"),
  BOOLEAN("BOOLEAN", "(?i)true|false"),
  DATE("DATE", IsoText.DATE),
  TIMESTAMP("TIMESTAMP", IsoText.LOCAL),
  INSTANT("TIMESTAMP WITH TIME ZONE", IsoText.WITH_OFFSET),
  JSON("JSON", "(?s)[[{].*"),
  VARCHAR("VARCHAR", "(?s).*");

  private static final String MISMATCH = "A value does not fit the type of the first rows";

  private final String sql;
  private final String pattern;

  CellType(String sql, String pattern) {
    this.sql = sql;
    this.pattern = pattern;
  }

  /** An expression for the set of types that fit a cell, which {@link #narrowest} reads. */
  static String fitting(String cell, FileFormat format) {
    return Arrays.stream(values())
        .filter(type -> type != VARCHAR && (type != JSON || format == FileFormat.JSON))
        .map(type -> "WHEN %s THEN %s".formatted(type.fits(cell, format), type.bits()))
        .collect(joining(" ", "CASE ", " ELSE 0 END"));
  }

  static CellType narrowest(int fitting) {
    return values()[Math.min(Integer.numberOfTrailingZeros(fitting), values().length - 1)];
  }

  /** Whether a statement failed in {@link #value}. */
  public static boolean isMismatch(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("Error: " + MISMATCH);
  }

  String sql() {
    return sql;
  }

  boolean isTime() {
    return this == DATE || this == TIMESTAMP || this == INSTANT;
  }

  /** An expression for a cell's value. One that does not fit fails the statement. */
  String value(String cell, FileFormat format) {
    if (this == VARCHAR) {
      return format == FileFormat.JSON ? "json_extract_string(" + cell + ", '$')" : cell;
    }
    return "CASE WHEN %s THEN CAST(%s AS %s) WHEN trim(%s) <> '' THEN error('%s') END"
        .formatted(fits(cell, format), token(cell, format), sql, cell, MISMATCH);
  }

  private String fits(String cell, FileFormat format) {
    String quote = isQuoted(format) ? "\"" : "";
    String whole = " *%1$s(%2$s)%1$s *".formatted(quote, pattern);
    return "CASE WHEN %s THEN TRY_CAST(%s AS %s) IS NOT NULL ELSE false END"
        .formatted(DuckDbSyntax.INSTANCE.matches(cell, whole), token(cell, format), sql);
  }

  private String token(String cell, FileFormat format) {
    return isQuoted(format) ? "replace(" + cell + ", '\"', '')" : cell;
  }

  /** In JSON only a time is taken out of its quotes: "12" is text. */
  private boolean isQuoted(FileFormat format) {
    return format == FileFormat.JSON && isTime();
  }

  private int bits() {
    return switch (this) {
      case BIGINT -> bit() | DECIMAL.bits();
      case DECIMAL -> bit() | DOUBLE.bit();
      case DATE -> bit() | TIMESTAMP.bit();
      case DOUBLE, BOOLEAN, TIMESTAMP, INSTANT, JSON, VARCHAR -> bit();
    };
  }

  private int bit() {
    return 1 << List.of(values()).indexOf(this);
  }
}
