package io.plimsoll.app.kafka;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.List;
import java.util.Locale;

/** Rows whose table a shell's {@code read} can take apart: only the last column holds spaces. */
record ShellTable(List<String> columns, List<JsonObject> rows) implements Report {
  @Override
  public List<String> table() {
    return TextTable.of(
        columns.stream().map(it -> it.toUpperCase(Locale.ROOT)).toList(),
        rows,
        row -> columns.stream().map(row::text).toList());
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty().with("items", rows);
  }
}
