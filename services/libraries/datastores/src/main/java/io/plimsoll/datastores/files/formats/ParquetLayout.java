package io.plimsoll.datastores.files.formats;

import java.util.List;

/** A Parquet file, which describes itself. */
public record ParquetLayout() implements FileLayout {
  public static ParquetLayout of(DataFile file) {
    if (file.compression() != Compression.NONE) {
      throw file.failure(
          "is named as a Parquet file that was compressed again. Unpack it, or if only its pages"
              + " are compressed, end its name with .parquet.");
    }
    return new ParquetLayout();
  }

  @Override
  public String select(List<DataFile> files, boolean named) {
    return "SELECT * FROM read_parquet(%s, union_by_name = true, hive_partitioning = false)"
        .formatted(FileLayout.reading(files, named));
  }
}
