package io.plimsoll.client.operations;

import io.plimsoll.client.command.Scope;
import io.plimsoll.client.json.Document;
import java.util.List;

/** An operation with its steps, one for each container. */
record Steps(Operation operation, List<Document> items) {
  static Operation.Status statusOf(Document step) {
    return step.required("status").choice(Operation.Status.class);
  }

  String datastore() {
    return operation.document().text("datastore");
  }

  Scope scopeOf(Document step) {
    return new Scope(datastore(), step.text("container"));
  }

  /** The fields that each CSV row of a step has, added to {@code row}. */
  Document row(Document step, Document row) {
    return row.with("datastore", datastore())
        .with("container", step.get("container"))
        .with("status", step.get("status"))
        .with("error", step.get("error"));
  }

  Document json() {
    return operation.document().with("steps", items);
  }
}
