package io.plimsoll.client.loads;

import io.plimsoll.client.command.Scope;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Report;
import java.util.List;

/** The server's word that it has a load, and the link to its verdict. */
record Receipt(Document json) implements Report {
  static Receipt from(Document document) {
    document.required("link");
    return new Receipt(document);
  }

  Request verdict() {
    return Request.get(json.text("link")).waiting();
  }

  @Override
  public List<String> table() {
    return List.of(Scope.of(json) + ": load " + json.text("load_id") + " accepted");
  }

  @Override
  public List<String> columns() {
    return List.of("datastore", "container", "load_id", "attempt", "link");
  }

  @Override
  public List<Document> rows() {
    return List.of(json);
  }
}
