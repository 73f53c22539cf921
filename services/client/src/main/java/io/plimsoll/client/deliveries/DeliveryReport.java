package io.plimsoll.client.deliveries;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.ArrayList;
import java.util.List;

/** Deliveries, as the page or the one record that the server gave. */
record DeliveryReport(JsonObject json, List<JsonObject> rows) implements Report {

  @Override
  public List<String> table() {
    if (rows.isEmpty()) {
      return List.of();
    }
    List<List<String>> cells = new ArrayList<>();
    cells.add(List.of("ID", "CREATED", "DESTINATION", "STATUS", "ATTEMPTS", "MESSAGE", "PROBLEM"));
    for (JsonObject delivery : rows) {
      cells.add(
          List.of(
              delivery.text("id"),
              delivery.text("created_at").replaceFirst("\\.\\d+", ""),
              delivery.text("destination"),
              delivery.text("status"),
              delivery.text("attempts"),
              delivery.text("title"),
              delivery.text("problem")));
    }
    return TextTable.aligned(cells);
  }

  @Override
  public List<String> columns() {
    return List.of(
        "id",
        "created_at",
        "destination",
        "status",
        "attempts",
        "notices",
        "title",
        "problem",
        "changed_at",
        "next_attempt_at");
  }
}
