package io.plimsoll.client.anomalies;

import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.json.JsonObject;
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
    if (rows.isEmpty()) {
      return List.of();
    }
    List<List<String>> cells = new ArrayList<>();
    cells.add(
        List.of("ID", "STATUS", "SEVERITY", "CONTAINER", "CHECK", "TIMES", "LAST SEEN", "MESSAGE"));
    for (JsonObject anomaly : rows) {
      cells.add(
          List.of(
              anomaly.text("id"),
              anomaly.text("status"),
              anomaly.text("severity"),
              ContainerScope.of(anomaly).toString(),
              anomaly.text("check"),
              anomaly.text("occurrences"),
              toTheSecond(anomaly.text("last_seen_at")),
              anomaly.text("message")));
    }
    return TextTable.aligned(cells);
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty().with("items", rows).with("total", rows.size());
  }

  @Override
  public List<String> columns() {
    return COLUMNS;
  }

  static String toTheSecond(String time) {
    return time.replaceFirst("\\.\\d+", "");
  }
}
