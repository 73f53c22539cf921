package io.plimsoll.client.operations;

import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.json.JsonObject;
import java.util.List;

/** An operation with its steps, one for each container. */
record OperationSteps(RemoteOperation operation, List<JsonObject> items) {
  static RemoteOperation.Status statusOf(JsonObject step) {
    return step.required("status").choice(RemoteOperation.Status.class);
  }

  String datastore() {
    return operation.document().text("datastore");
  }

  ContainerScope scopeOf(JsonObject step) {
    return new ContainerScope(datastore(), step.text("container"));
  }

  /** The fields that each CSV row of a step has, added to {@code row}. */
  JsonObject row(JsonObject step, JsonObject row) {
    return row.with("datastore", datastore())
        .with("container", step.get("container"))
        .with("status", step.get("status"))
        .with("error", step.get("error"));
  }

  JsonObject json() {
    return operation.document().with("steps", items);
  }
}
