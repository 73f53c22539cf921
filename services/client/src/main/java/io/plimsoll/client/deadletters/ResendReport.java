package io.plimsoll.client.deadletters;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.ArrayList;
import java.util.List;

/** What became of each letter that was to be resent. */
record ResendReport(List<JsonObject> rows) implements Report {
  long count(String outcome) {
    return rows.stream().filter(row -> row.text("outcome").equals(outcome)).count();
  }

  @Override
  public List<String> table() {
    if (rows.isEmpty()) {
      return List.of();
    }
    List<List<String>> cells = new ArrayList<>();
    cells.add(List.of("ID", "TOPIC", "OUTCOME", "WHY"));
    rows.forEach(row -> cells.add(columns().stream().map(row::text).toList()));
    return TextTable.aligned(cells);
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
