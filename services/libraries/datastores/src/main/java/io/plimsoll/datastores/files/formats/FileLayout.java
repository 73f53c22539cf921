package io.plimsoll.datastores.files.formats;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import java.util.List;

/** All that DuckDB must be told to read a file, so that it guesses nothing. */
public interface FileLayout {
  /** The column in which a row can have the path of its file. */
  String FILE = "plimsoll_file";

  /**
   * A query for the rows of files with this layout.
   *
   * @param named whether each row has the path of its file in {@link #FILE}
   */
  String select(List<DataFile> files, boolean named);

  /** The arguments that say which files to read. */
  static String reading(List<DataFile> files, boolean named) {
    return DataFile.sqlList(files) + (named ? ", filename = " + DuckDbLiterals.text(FILE) : "");
  }
}
