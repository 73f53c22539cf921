package io.plimsoll.datastores.files.formats;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A JSON file: one array of rows, or rows one after another. */
public record JsonLayout(boolean isArray, Compression compression) implements FileLayout {
  private static final int HEAD_LENGTH = 8 * 1024;

  /** Empty for a blank file. */
  public static Optional<JsonLayout> of(DataFile file) throws IOException {
    String head = FileText.head(file, HEAD_LENGTH).strip();
    if (head.isEmpty() && FileText.lastByte(file) < 0) {
      return Optional.empty();
    }
    // In JSON Lines a row may be an array too, but not one of objects.
    boolean isArray =
        file.isA("jsonl", "ndjson") ? head.matches("(?s)\\[\\s*[{\\]].*") : head.startsWith("[");
    // DuckDB accepts an array that breaks off after a comma.
    if (isArray && FileText.lastByte(file) != ']') {
      throw file.failure("does not end where its JSON array does. It may be cut short.");
    }
    return Optional.of(new JsonLayout(isArray, file.compression()));
  }

  @Override
  public String select(List<DataFile> files, boolean named) {
    return "SELECT * FROM read_json_objects(%s, format = '%s', %s, hive_partitioning = false)"
        .formatted(
            FileLayout.reading(files, named),
            isArray ? "array" : "unstructured",
            compression.option());
  }
}
