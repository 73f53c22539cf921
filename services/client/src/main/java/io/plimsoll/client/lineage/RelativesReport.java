package io.plimsoll.client.lineage;

import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.List;
import java.util.stream.Stream;

/** What lies upstream and downstream of a container. */
record RelativesReport(JsonObject json) implements Report {
  @Override
  public List<String> table() {
    return TextTable.of(
        List.of("DIRECTION", "DISTANCE", "CONTAINER", "TROUBLE"),
        rows(),
        it ->
            List.of(
                it.text("direction"),
                it.text("distance"),
                ContainerScope.of(it).toString(),
                it.text("trouble")));
  }

  @Override
  public List<String> columns() {
    return List.of("direction", "distance", "datastore", "container", "trouble");
  }

  @Override
  public List<JsonObject> rows() {
    return Stream.of("upstream", "downstream")
        .flatMap(
            direction ->
                json.children(direction).stream()
                    .map(it -> it.with("direction", direction).with("trouble", problemOf(it))))
        .toList();
  }

  private static String problemOf(JsonObject relative) {
    List<String> anomalies = relative.texts("anomaly_ids");
    if (relative.required("inaccessible").flag()) {
      return "Inaccessible";
    }
    if (anomalies.isEmpty()) {
      return relative.required("erroring").flag() ? "erroring" : "";
    }
    return (anomalies.size() == 1 ? "anomaly " : "anomalies ") + String.join(", ", anomalies);
  }
}
