package io.plimsoll.client.anomalies;

import io.plimsoll.client.command.Scope;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.json.Json;
import io.plimsoll.client.output.Csv;
import io.plimsoll.client.output.Format;
import io.plimsoll.client.output.Table;
import java.util.List;
import java.util.stream.Stream;

/** An anomaly's event as one line, which does not depend on the lines around it. */
final class EventLines {
  private static final List<String> EVENT_COLUMNS =
      List.of("changed_at", "change", "actor", "comment");
  private static final List<String> COLUMNS =
      Stream.concat(EVENT_COLUMNS.stream(), AnomalyReport.COLUMNS.stream()).toList();

  private EventLines() {}

  static List<String> header(Format format) {
    return format == Format.CSV ? List.of(Csv.header(COLUMNS)) : List.of();
  }

  /** An anomaly from before the first event, in an event's shape so that all lines read alike. */
  static Document existing(Document anomaly) {
    return Document.empty()
        .with("change", "existing")
        .with("changed_at", anomaly.get("last_seen_at"))
        .with("anomaly", anomaly);
  }

  static String line(Document event, Format format) {
    return switch (format) {
      case TABLE -> Table.printable(sentence(event));
      case JSON -> Json.compact(event);
      case CSV -> Csv.row(COLUMNS, flattened(event));
    };
  }

  private static String sentence(Document event) {
    Document anomaly = event.child("anomaly");
    String comment = event.text("comment");
    return "%s  %-9s  %-12s  %-6s  %s  %s  %s  %s%s"
        .formatted(
            AnomalyReport.toTheSecond(event.text("changed_at")),
            event.text("change"),
            anomaly.text("status"),
            anomaly.text("severity"),
            anomaly.text("id"),
            Scope.of(anomaly),
            anomaly.text("check"),
            anomaly.text("message"),
            comment.isEmpty() ? "" : " (" + event.text("actor") + ": " + comment + ")");
  }

  private static Document flattened(Document event) {
    Document row = event.child("anomaly");
    for (String column : EVENT_COLUMNS) {
      row = row.with(column, event.get(column));
    }
    return row;
  }
}
