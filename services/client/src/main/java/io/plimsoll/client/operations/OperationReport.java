package io.plimsoll.client.operations;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import java.util.List;

/** An operation that has nothing to show but itself, and a line for a person. */
record OperationReport(RemoteOperation operation, List<String> table) implements Report {
  @Override
  public JsonObject json() {
    return operation.document();
  }

  @Override
  public List<String> columns() {
    return List.of("id", "type", "datastore", "container", "status", "total", "done", "error");
  }
}
