package io.plimsoll.client.anomalies;

import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.DetailLines;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.ArrayList;
import java.util.List;

/** A list of anomalies, as one page that holds them all. */
record AnomalyReport(List<JsonObject> rows) implements Report {
  static final List<String> COLUMNS =
      List.of(
          "id",
          "status",
          "severity",
          "datastore",
          "container",
          "check",
          "occurrences",
          "opened_at",
          "last_seen_at",
          "load_id",
          "observed",
          "baseline",
          "value",
          "min",
          "max",
          "message");

  @Override
  public List<String> table() {
    List<List<String>> lines = new ArrayList<>();
    for (JsonObject it : rows) {
      lines.add(
          List.of(
              it.text("id"),
              it.text("status"),
              it.text("severity"),
              ContainerScope.of(it).toString(),
              it.text("check"),
              it.text("occurrences"),
              it.timeToSecond("last_seen_at"),
              it.text("message")));
      if (it.get("upstream_cause") != null) {
        lines.add(below("Likely cause upstream: " + ContainerScope.of(it.child("upstream_cause"))));
      }
      DetailLines.of(it.text("container"), it).forEach(line -> lines.add(below(line)));
    }
    return TextTable.of(
        List.of("ID", "STATUS", "SEVERITY", "CONTAINER", "CHECK", "TIMES", "LAST SEEN", "MESSAGE"),
        lines,
        cells -> cells);
  }

  /** One more line in the column of messages. */
  private static List<String> below(String line) {
    return List.of("", "", "", "", "", "", "", line);
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty().with("items", rows).with("total", rows.size());
  }

  @Override
  public List<String> columns() {
    return COLUMNS;
  }
}
