package io.plimsoll.datastores.files.csv;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;

/**
 * How a CSV file marks its cells.
 *
 * @param quote {@link #NONE} if they are never quoted
 * @param escape what stands before a quote inside quotes: another quote, or as in Spark a backslash
 */
record CsvSyntax(char separator, char quote, char escape) {
  /** No text has it. */
  static final char NONE = '\uFFFF';

  static CsvSyntax of(char separator, FileFormat format) {
    String given = requireNonNullElse(format.quote(), "\"");
    char quote = given.isEmpty() ? NONE : given.charAt(0);
    return new CsvSyntax(separator, quote, quote);
  }

  CsvSyntax withOtherEscape() {
    return new CsvSyntax(separator, quote, escape == quote && quote != NONE ? '\\' : quote);
  }

  CsvSyntax withoutQuotes() {
    return new CsvSyntax(separator, NONE, NONE);
  }

  /** Text seldom holds these separators, so many programs that write them never quote. */
  boolean mayLackQuotes() {
    return quote != NONE && separator != ',' && separator != ';';
  }

  String options() {
    return "delim = %s, quote = %s, escape = %s"
        .formatted(literal(separator), literal(quote), literal(escape));
  }

  static String literal(char character) {
    return DuckDbLiterals.text(character == NONE ? "" : String.valueOf(character));
  }
}
