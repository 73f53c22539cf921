package io.plimsoll.client.lineage;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.ArrayList;
import java.util.List;

/** The outputs that map to no datastore, as one page that holds them all. */
record UnmappedReport(List<JsonObject> rows) implements Report {
  @Override
  public List<String> table() {
    List<List<String>> cells =
        new ArrayList<>(List.of(List.of("EVENTS", "LAST SEEN", "JOB", "UNMAPPED OUTPUT")));
    for (JsonObject output : rows) {
      cells.add(
          List.of(
              output.text("events"),
              output.text("last_seen_at").replaceFirst("\\.\\d+", ""),
              output.text("job"),
              output.text("namespace") + "/" + output.text("name").replaceFirst("^/", "")));
    }
    return rows.isEmpty() ? List.of() : TextTable.aligned(cells);
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty().with("items", rows).with("total", rows.size());
  }

  @Override
  public List<String> columns() {
    return List.of(
        "namespace", "name", "job", "events", "last_run_id", "first_seen_at", "last_seen_at");
  }
}
