package io.plimsoll.datastores.files.csv;

/**
 * How a CSV file marks its cells.
 *
 * @param escape what stands before a quote inside quotes: another quote, or as in Spark a backslash
 */
record CsvSyntax(char separator, char escape) {
  static final char QUOTE = '"';
  static final char BACKSLASH = '\\';

  CsvSyntax withOtherEscape() {
    return new CsvSyntax(separator, escape == QUOTE ? BACKSLASH : QUOTE);
  }
}
