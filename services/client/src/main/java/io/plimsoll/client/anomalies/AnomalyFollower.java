package io.plimsoll.client.anomalies;

import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.PagedList;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.Terminal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Prints the anomalies that exist, and then each event, until nobody reads the output. */
record AnomalyFollower(
    ApiClient api, AnomalyFilter filter, Terminal terminal, OutputFormat format) {
  private static final String EVENTS = "/api/anomaly-events";

  void follow() {
    Deadline never = Deadline.never();
    // The position comes first: an event during the listing may then show twice, but is never lost.
    long last = api.sendOnce(ApiRequest.get(EVENTS)).document().required("last").whole();
    List<JsonObject> existing =
        new ArrayList<>(PagedList.readAll(filter.list(), page -> api.send(page, never)));
    Collections.reverse(existing);
    terminal.printLines(EventLines.header(format));
    existing.forEach(anomaly -> print(EventLines.existing(anomaly)));
    terminal.note("Following anomalies. Press Ctrl-C to stop.");
    while (!terminal.isClosed() && !Thread.currentThread().isInterrupted()) {
      JsonObject feed =
          api.send(ApiRequest.get(EVENTS).with("after", last).waiting(), never).document();
      List<JsonObject> events = feed.children("items");
      events.stream().filter(it -> filter.matches(it.child("anomaly"))).forEach(this::print);
      last = feed.required("last").whole();
      if (events.isEmpty()) {
        never.pauseBetweenPolls();
      }
    }
  }

  private void print(JsonObject event) {
    terminal.printLines(List.of(EventLines.line(event, format)));
  }
}
