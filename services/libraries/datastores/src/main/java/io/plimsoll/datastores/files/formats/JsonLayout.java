package io.plimsoll.datastores.files.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;

/** A JSON file: one array of rows, or rows one after another. */
public record JsonLayout(boolean isArray, Compression compression) implements FileLayout {
  private static final int HEAD_LENGTH = 8 * 1024;
  private static final JsonFactory JSON = new JsonFactory();

  /**
   * Empty for a blank file.
   *
   * @param alone whether this is the container's only file; among others it may well be a part that
   *     got a single row
   */
  public static Optional<JsonLayout> of(DataFile file, boolean alone) throws IOException {
    String head = FileText.head(file, HEAD_LENGTH).strip();
    if (head.isEmpty() && FileText.lastByte(file) < 0) {
      return Optional.empty();
    }
    boolean isDocument = file.hasExtension(".json");
    // In JSON Lines a row may be an array too, but not one of objects.
    boolean isArray = isDocument ? head.startsWith("[") : head.matches("(?s)\\[\\s*[{\\]].*");
    // DuckDB accepts an array that breaks off after a comma.
    if (isArray && FileText.lastByte(file) != ']') {
      throw file.failure("does not end where its JSON array does. It may be cut short.");
    }
    if (isDocument && alone && !isArray && FileText.read(file, JsonLayout::isEnvelope)) {
      throw file.failure(
          "is one JSON object with a list inside, so its rows are unclear. Save the list as the"
              + " whole file, or if the object is the one row, name the file .jsonl.");
    }
    return Optional.of(new JsonLayout(isArray, file.compression()));
  }

  /** Whether the text is a single object like {@code {"data": [{...}]}} or {@code {"data": []}}. */
  private static boolean isEnvelope(Reader text) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      boolean holdsRows = false;
      JsonToken previous = parser.nextToken();
      while (!parser.getParsingContext().inRoot()) {
        FileText.stopIfInterrupted();
        JsonToken token = parser.nextToken();
        holdsRows |= previous == JsonToken.START_ARRAY && !token.isScalarValue();
        previous = token;
      }
      return holdsRows && parser.nextToken() == null;
    } catch (JsonProcessingException leftToDuckDb) {
      return false;
    }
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
