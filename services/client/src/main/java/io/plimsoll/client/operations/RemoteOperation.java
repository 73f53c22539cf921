package io.plimsoll.client.operations;

import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.Labelled;

/** Work that the server does in the background, as last seen. */
record RemoteOperation(JsonObject document, long id, Status status) {
  /** Whether it ran, not how its checks came out. */
  enum Status implements Labelled {
    RUNNING,
    SUCCESS,
    FAILURE,
    ABORTED
  }

  static RemoteOperation from(JsonObject document) {
    return new RemoteOperation(
        document,
        document.required("id").whole(),
        document.required("status").choice(Status.class));
  }

  static String pathOf(long id) {
    return "/api/operations/" + id;
  }

  static ApiRequest abortRequest(long id) {
    return ApiRequest.post(pathOf(id) + "/abort", JsonObject.empty());
  }

  String path() {
    return pathOf(id);
  }

  String howToAbort() {
    return "To stop operation %s, run 'plimsoll abort %s'.".formatted(id, id);
  }

  String type() {
    return document.text("type");
  }

  long total() {
    return document.required("total").whole();
  }

  long done() {
    return document.required("done").whole();
  }

  /** Such as "1 of 3". A sync has no total until it has found something. */
  String progress() {
    return total() == 0 ? "nothing" : done() + " of " + total();
  }

  /** A block among the verdicts so far counts, however the operation itself fared. */
  ExitCode exitCode() {
    if (document.text("blocked").equals("true")) {
      return ExitCode.BLOCKED;
    }
    return status == Status.SUCCESS ? ExitCode.OK : ExitCode.INCONCLUSIVE;
  }
}
