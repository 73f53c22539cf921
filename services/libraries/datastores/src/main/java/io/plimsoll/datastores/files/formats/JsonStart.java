package io.plimsoll.datastores.files.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The first object of a JSON file.
 *
 * @param isDocument whether it is all that the file holds, under a name that does not promise rows
 * @param mayHoldRows whether it has a list or a map of objects inside, or nothing but lists and
 *     objects or numbers as keys, as the tables of pandas have
 */
public record JsonStart(
    DataFile file,
    Set<String> keys,
    boolean isDocument,
    boolean mayHoldRows,
    boolean hasEmptyList) {
  private static final JsonFactory JSON = new JsonFactory();

  /**
   * Refuses documents that are no rows. Among other files, a part may well have got a single row.
   *
   * @param files none of them blank
   */
  public static void requireRows(List<DataFile> files) throws IOException {
    if (files.stream().allMatch(file -> file.isA("jsonl", "ndjson"))) {
      return;
    }
    List<JsonStart> starts = new ArrayList<>();
    Map<String, Integer> filesWith = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (DataFile file : files) {
      JsonStart start = FileText.read(file, text -> parse(file, text));
      starts.add(start);
      start.keys.forEach(key -> filesWith.merge(key, 1, Integer::sum));
    }
    List<JsonStart> unclear =
        starts.stream()
            .filter(it -> it.mayHoldRows || (files.size() == 1 && it.hasEmptyList))
            .toList();
    if (starts.stream().allMatch(it -> it.isDocument) && 2 * unclear.size() >= starts.size()) {
      throw unclear
          .get(0)
          .file
          .failure(
              "is one JSON object with lists or objects inside, so its rows are unclear. Save a"
                  + " list of rows as the whole file. If the object is the one row, set file_format:"
                  + " {type: jsonl}.");
    }
    for (JsonStart start : starts) {
      if (start.isDocument
          && filesWith.size() > start.keys.size()
          && start.keys.stream().map(filesWith::get).distinct().toList().equals(List.of(1))) {
        throw start.file.failure(
            "is one JSON object with none of the other files' keys. Leave it out with a glob. If it"
                + " is a row, set file_format: {type: jsonl}.");
      }
    }
  }

  private static JsonStart parse(DataFile file, Reader text) throws IOException {
    Set<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    try (JsonParser parser = JSON.createParser(text)) {
      boolean isArray = parser.nextToken() == JsonToken.START_ARRAY;
      if ((isArray ? parser.nextToken() : parser.currentToken()) != JsonToken.START_OBJECT) {
        return new JsonStart(file, keys, false, false, false);
      }
      JsonStreamContext object = parser.getParsingContext();
      boolean hasList = false;
      boolean hasEmptyList = false;
      boolean hasScalar = false;
      while (!parser.getParsingContext().equals(object.getParent())) {
        FileText.stopIfInterrupted();
        JsonToken previous = parser.currentToken();
        JsonToken token = parser.nextToken();
        hasList |=
            token.isStructStart()
                && (previous == JsonToken.START_ARRAY
                    || (token == JsonToken.START_OBJECT
                        && isSecondEntryOfInnerObject(parser, object)));
        hasEmptyList |= previous == JsonToken.START_ARRAY && token.isStructEnd();
        if (parser.getParsingContext().equals(object) && !token.isStructEnd()) {
          keys.add(parser.currentName());
          hasScalar |= token.isScalarValue();
        }
      }
      boolean isDocument = !isArray && !file.isA("jsonl", "ndjson") && parser.nextToken() == null;
      return new JsonStart(
          file,
          keys,
          isDocument,
          hasList
              || (!keys.isEmpty()
                  && (!hasScalar || keys.stream().allMatch(it -> it.matches("\\d+")))),
          hasEmptyList);
    } catch (JsonProcessingException leftToDuckDb) {
      return new JsonStart(file, keys, false, false, false);
    }
  }

  private static boolean isSecondEntryOfInnerObject(JsonParser parser, JsonStreamContext outer) {
    JsonStreamContext holder = parser.getParsingContext().getParent();
    return outer.equals(holder.getParent()) && holder.getCurrentIndex() > 0;
  }
}
