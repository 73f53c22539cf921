package io.plimsoll.client.lineage;

import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.Table;
import java.util.ArrayList;
import java.util.List;

/** The outputs that map to no datastore, as one page that holds them all. */
record UnmappedReport(List<Document> rows) implements Report {
  @Override
  public List<String> table() {
    List<List<String>> cells =
        new ArrayList<>(List.of(List.of("EVENTS", "LAST SEEN", "JOB", "UNMAPPED OUTPUT")));
    for (Document output : rows) {
      cells.add(
          List.of(
              output.text("events"),
              output.text("last_seen_at").replaceFirst("\\.\\d+", ""),
              output.text("job"),
              output.text("namespace") + "/" + output.text("name").replaceFirst("^/", "")));
    }
    return rows.isEmpty() ? List.of() : Table.aligned(cells);
  }

  @Override
  public Document json() {
    return Document.empty().with("items", rows).with("total", rows.size());
  }

  @Override
  public List<String> columns() {
    return List.of(
        "namespace", "name", "job", "events", "last_run_id", "first_seen_at", "last_seen_at");
  }
}
