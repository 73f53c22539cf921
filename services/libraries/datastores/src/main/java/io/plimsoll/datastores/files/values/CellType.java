package io.plimsoll.datastores.files.values;

import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.sql.IsoText;
import java.sql.SQLException;

/**
 * The types of a CSV or JSON column, narrowest first. Patterns decide, since a cast would round 1.5
 * to a whole number and drop the zeros that lead a postcode.
 */
public enum CellType {
  BIGINT("BIGINT", "[-+]?(0|[1-9][0-9]{0,18})"),
  /** Amounts are summed exactly. More decimals than this were a float's. */
  DECIMAL(
      "DECIMAL(38,9)",
      "[-+]?((0|[1-9][0-9]{0,18})([.][0-9]{0,9})?|[.][0-9]{1,9}|[0-9]([.][0-9]{0,9})?[eE][+]?[01]?[0-9]"
          + "|[0-9]([.][0-9]{0,6})?[eE]-0?[0-3])"),
  DOUBLE(
      "DOUBLE",
      "[-+]?((0|[1-9][0-9]{0,18})([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]+)?|NaN|-?Infinity|-?[Ii]nf"),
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

  /** Whether a statement failed in {@link #value}. */
  public static boolean isMismatch(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("Error: " + MISMATCH);
  }

  public String sql() {
    return sql;
  }

  public boolean isTime() {
    return this == DATE || this == TIMESTAMP || this == INSTANT;
  }

  /** An expression for a cell's value. One that neither fits nor is missing fails the statement. */
  String value(String cell, FileType format, String isMissing) {
    return "CASE WHEN %s THEN CAST(%s AS %s) WHEN NOT %s THEN error('%s') END"
        .formatted(fits(cell, format), token(cell, format), sql, isMissing, MISMATCH);
  }

  String fits(String cell, FileType format) {
    String quote = isQuoted(format) ? "\"" : "";
    String whole = " *%1$s(%2$s)%1$s *".formatted(quote, pattern);
    return "CASE WHEN %s THEN TRY_CAST(%s AS %s) IS NOT NULL ELSE false END"
        .formatted(DuckDbSyntax.INSTANCE.matches(cell, whole), token(cell, format), sql);
  }

  private String token(String cell, FileType format) {
    return isQuoted(format) ? "replace(" + cell + ", '\"', '')" : cell;
  }

  /** In JSON only a time is taken out of its quotes: "12" is text. */
  private boolean isQuoted(FileType format) {
    return format == FileType.JSON && isTime();
  }
}
