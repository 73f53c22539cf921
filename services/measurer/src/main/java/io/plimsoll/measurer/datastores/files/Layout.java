package io.plimsoll.measurer.datastores.files;

/** All that DuckDB must be told to read a file, so that it guesses nothing. */
sealed interface Layout permits CsvLayout, JsonLayout, ParquetLayout {
  /** A query for the rows of files with this layout, given as an SQL list. */
  String select(String paths);
}
