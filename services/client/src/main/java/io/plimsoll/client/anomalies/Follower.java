package io.plimsoll.client.anomalies;

import io.plimsoll.client.http.Api;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.Pages;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Format;
import io.plimsoll.client.output.Terminal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Prints the anomalies that exist, and then each event, until nobody reads the output. */
record Follower(Api api, Selection selection, Terminal terminal, Format format) {
  private static final String EVENTS = "/api/anomaly-events";

  void follow() {
    Deadline never = Deadline.never();
    // The position comes first: an event during the listing may then show twice, but is never lost.
    long last = api.sendOnce(Request.get(EVENTS)).document().required("last").whole();
    List<Document> existing =
        new ArrayList<>(Pages.readAll(selection.list(), page -> api.send(page, never)));
    Collections.reverse(existing);
    terminal.printLines(EventLines.header(format));
    existing.forEach(anomaly -> print(EventLines.existing(anomaly)));
    terminal.note("Following anomalies. Press Ctrl-C to stop.");
    while (!terminal.isClosed() && !Thread.currentThread().isInterrupted()) {
      Document feed = api.send(Request.get(EVENTS).with("after", last).waiting(), never).document();
      List<Document> events = feed.children("items");
      events.stream().filter(it -> selection.admits(it.child("anomaly"))).forEach(this::print);
      last = feed.required("last").whole();
      if (events.isEmpty()) {
        never.pauseBetweenPolls();
      }
    }
  }

  private void print(Document event) {
    terminal.printLines(List.of(EventLines.line(event, format)));
  }
}
