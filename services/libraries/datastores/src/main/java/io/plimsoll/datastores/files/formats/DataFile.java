package io.plimsoll.datastores.files.formats;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.storage.StorageEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * A file of rows.
 *
 * @param name its path below the root, for messages
 * @param stored with no link in its path
 */
public record DataFile(
    String name, StorageEntry stored, FileFormat format, Compression compression) {
  public static DataFile of(String name, StorageEntry stored) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    Compression compression = Compression.of(lowerCase);
    FileFormat format =
        FileFormat.of(compression.withoutSuffix(lowerCase))
            .orElseThrow(
                () ->
                    new UnreadableException(
                        Text.quoted(name)
                            + " is not a .csv, .tsv, .json, .jsonl, .ndjson or .parquet file."
                            + " Rename it, or leave it out with a glob such as orders/*.csv."));
    return new DataFile(name, stored, format, compression);
  }

  public static boolean hasKnownFormat(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return FileFormat.of(Compression.of(lowerCase).withoutSuffix(lowerCase)).isPresent();
  }

  public boolean hasExtension(String extension) {
    return compression.withoutSuffix(name.toLowerCase(Locale.ROOT)).endsWith(extension);
  }

  /** A failure whose sentence starts with this file's name. */
  public UnreadableException failure(String problem) {
    return new UnreadableException(Text.quoted(name) + " " + problem);
  }

  /** Where DuckDB reads it, once it is staged. */
  public Path localPath() {
    return stored.localPath();
  }

  /** Exactly these files, as DuckDB's functions take them. */
  public static String sqlList(List<DataFile> files) {
    return DuckDbLiterals.paths(files.stream().map(DataFile::localPath).toList());
  }
}
