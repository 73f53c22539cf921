package io.plimsoll.client.lineage;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.List;

/** The outputs that map to no datastore, as one page that holds them all. */
record UnmappedReport(List<JsonObject> rows) implements Report {
  @Override
  public List<String> table() {
    return TextTable.of(
        List.of("EVENTS", "LAST SEEN", "JOB", "UNMAPPED OUTPUT"),
        rows,
        it ->
            List.of(
                it.text("events"),
                it.timeToSecond("last_seen_at"),
                it.text("job"),
                it.text("namespace") + "/" + it.text("name").replaceFirst("^/", "")));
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
