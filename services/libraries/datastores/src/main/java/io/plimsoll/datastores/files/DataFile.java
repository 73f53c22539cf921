package io.plimsoll.datastores.files;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import java.nio.file.Path;
import java.util.Locale;

/**
 * A file of rows.
 *
 * @param name its path below the root, for messages
 * @param path its real path, with no link in it
 */
record DataFile(String name, Path path, FileFormat format, Compression compression) {
  static DataFile of(String name, Path path) {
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
    return new DataFile(name, path, format, compression);
  }

  static boolean hasKnownFormat(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return FileFormat.of(Compression.of(lowerCase).withoutSuffix(lowerCase)).isPresent();
  }

  boolean hasExtension(String extension) {
    return compression.withoutSuffix(name.toLowerCase(Locale.ROOT)).endsWith(extension);
  }

  /** A failure whose sentence starts with this file's name. */
  UnreadableException failure(String problem) {
    return new UnreadableException(Text.quoted(name) + " " + problem);
  }
}
