package io.plimsoll.datastores.files;

import java.util.List;

/** All that DuckDB must be told to read a file, so that it guesses nothing. */
sealed interface FileLayout permits CsvLayout, JsonLayout, ParquetLayout {
  /**
   * A query for the rows of files with this layout.
   *
   * @param named whether each row has the path of its file in {@link HivePartitions#FILE}
   */
  String select(List<DataFile> files, boolean named);

  /** The arguments that say which files to read. */
  static String reading(List<DataFile> files, boolean named) {
    return DuckDbLiterals.paths(files)
        + (named ? ", filename = " + DuckDbLiterals.text(HivePartitions.FILE) : "");
  }
}
