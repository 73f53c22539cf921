package io.plimsoll.client.operations;

import io.plimsoll.client.json.Document;
import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** Work that the server does in the background, as last seen. */
record Operation(Document document, long id, Status status) {
  /** Whether it ran, not how its checks came out. */
  enum Status implements Labelled {
    RUNNING,
    SUCCESS,
    FAILURE;

    @Override
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Operation from(Document document) {
    return new Operation(
        document,
        document.required("id").whole(),
        document.required("status").choice(Status.class));
  }

  String path() {
    return "/api/operations/" + id;
  }

  /** Whether a verdict so far has blocked. */
  boolean blocked() {
    return document.text("blocked").equals("true");
  }
}
