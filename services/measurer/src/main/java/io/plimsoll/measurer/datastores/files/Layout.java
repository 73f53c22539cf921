package io.plimsoll.measurer.datastores.files;

import java.util.List;

/** All that DuckDB must be told to read a file, so that it guesses nothing. */
sealed interface Layout permits CsvLayout, JsonLayout, ParquetLayout {
  /** A query for the rows of files with this layout. */
  String select(List<DataFile> files);
}
