package io.plimsoll.client.operations;

import io.plimsoll.client.http.Api;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Terminal;

/** Starts an operation and waits for its end. */
final class Operations {
  private final Api api;
  private final Terminal terminal;

  Operations(Api api, Terminal terminal) {
    this.api = api;
    this.terminal = terminal;
  }

  /**
   * Returns the operation as last seen. Unless that is a success, the reason has been shown as an
   * error, and what it had found by then still counts.
   *
   * @throws ServerException if it was not started
   */
  Operation run(Document request, Deadline deadline) {
    // The POST cannot be repeated, so it does not wait: once the id is known, a restart is
    // harmless.
    Operation operation =
        Operation.from(api.send(Request.post("/api/operations", request), deadline).document());
    try {
      while (operation.status() == Operation.Status.RUNNING) {
        if (deadline.hasPassed()) {
          throw timedOut(operation, deadline);
        }
        operation =
            Operation.from(api.send(Request.get(operation.path()).waiting(), deadline).document());
        if (operation.status() == Operation.Status.RUNNING) {
          deadline.pauseBetweenPolls();
        }
      }
    } catch (ServerException e) {
      terminal.error(e.getMessage());
    }
    Document document = operation.document();
    document.texts("warnings").forEach(terminal::warning);
    if (operation.status() == Operation.Status.FAILURE) {
      terminal.error("The %s failed: %s".formatted(document.text("type"), document.text("error")));
    }
    return operation;
  }

  private static ServerException timedOut(Operation operation, Deadline deadline) {
    Document document = operation.document();
    return new ServerException(
        "Timed out after %s. The %s has done %s of %s and goes on; see %s"
            .formatted(
                deadline,
                document.text("type"),
                document.text("done"),
                document.text("total"),
                operation.path()));
  }
}
