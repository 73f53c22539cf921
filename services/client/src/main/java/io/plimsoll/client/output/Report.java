package io.plimsoll.client.output;

import io.plimsoll.client.json.JsonObject;
import java.util.List;

/** A command's result, in each of the formats. */
public interface Report {
  /** Lines for a person. They may hold any text: the terminal makes them safe. */
  List<String> table();

  JsonObject json();

  /** The names of the CSV columns. */
  List<String> columns();

  /** One document for each CSV row, with a field for each column that is not empty. */
  default List<JsonObject> rows() {
    return List.of(json());
  }
}
