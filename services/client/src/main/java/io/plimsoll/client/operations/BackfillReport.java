package io.plimsoll.client.operations;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.util.List;

/** The days that were rebuilt for each container. */
record BackfillReport(OperationSteps steps) implements Report {
  @Override
  public List<String> table() {
    return steps.items().stream().map(step -> steps.scopeOf(step) + ": " + headline(step)).toList();
  }

  @Override
  public JsonObject json() {
    return steps.json();
  }

  @Override
  public List<String> columns() {
    return List.of(
        "datastore",
        "container",
        "status",
        "error",
        "row_count",
        "days",
        "first_day",
        "last_day",
        "warning");
  }

  @Override
  public List<JsonObject> rows() {
    return steps.items().stream()
        .map(step -> steps.row(step, rebuilt(step)).with("row_count", step.get("row_count")))
        .toList();
  }

  private static JsonObject rebuilt(JsonObject step) {
    return step.get("rebuilt") == null ? JsonObject.empty() : step.child("rebuilt");
  }

  private static String headline(JsonObject step) {
    return switch (OperationSteps.statusOf(step)) {
      case SUCCESS -> summary(step.child("rebuilt"));
      case FAILURE -> "failed: " + step.text("error");
      case RUNNING -> "not finished";
      case ABORTED -> "aborted";
    };
  }

  private static String summary(JsonObject rebuilt) {
    long days = rebuilt.required("days").whole();
    String warning = rebuilt.text("warning");
    if (days == 0) {
      return warning.isEmpty() ? "rebuilt 0 days" : warning;
    }
    return "rebuilt %s, %s to %s%s"
        .formatted(
            TextTable.counted(days, "day"),
            rebuilt.text("first_day"),
            rebuilt.text("last_day"),
            warning.isEmpty() ? "" : ". " + warning);
  }
}
