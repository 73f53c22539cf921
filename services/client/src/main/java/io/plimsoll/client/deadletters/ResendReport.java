package io.plimsoll.client.deadletters;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.List;

/** What became of each letter that was to be resent. */
record ResendReport(List<JsonObject> rows) implements Report {
  long count(String outcome) {
    return rows.stream().filter(row -> row.text("outcome").equals(outcome)).count();
  }

  @Override
  public List<String> table() {
    return TextTable.of(
        List.of("ID", "TOPIC", "OUTCOME", "WHY"),
        rows,
        row -> columns().stream().map(row::text).toList());
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty().with("items", rows);
  }

  @Override
  public List<String> columns() {
    return List.of("id", "topic", "outcome", "why");
  }
}
