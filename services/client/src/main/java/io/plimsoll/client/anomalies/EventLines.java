package io.plimsoll.client.anomalies;

import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.CsvOutput;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.TextTable;
import java.util.List;
import java.util.stream.Stream;

/** An anomaly's event as one line, which does not depend on the lines around it. */
final class EventLines {
  private static final List<String> EVENT_COLUMNS =
      List.of("changed_at", "change", "actor", "comment");
  private static final List<String> COLUMNS =
      Stream.concat(EVENT_COLUMNS.stream(), AnomalyReport.COLUMNS.stream()).toList();

  private EventLines() {}

  static List<String> header(OutputFormat format) {
    return format == OutputFormat.CSV ? List.of(CsvOutput.header(COLUMNS)) : List.of();
  }

  /** An anomaly from before the first event, in an event's shape so that all lines read alike. */
  static JsonObject existing(JsonObject anomaly) {
    return JsonObject.empty()
        .with("change", "existing")
        .with("changed_at", anomaly.get("last_seen_at"))
        .with("anomaly", anomaly);
  }

  static String line(JsonObject event, OutputFormat format) {
    return switch (format) {
      case TABLE -> TextTable.printable(sentence(event));
      case JSON -> event.toString();
      case CSV -> CsvOutput.row(COLUMNS, flattened(event));
    };
  }

  private static String sentence(JsonObject event) {
    JsonObject anomaly = event.child("anomaly");
    String comment = event.text("comment");
    return "%s  %-9s  %-12s  %-6s  %s  %s  %s  %s%s"
        .formatted(
            event.timeToSecond("changed_at"),
            event.text("change"),
            anomaly.text("status"),
            anomaly.text("severity"),
            anomaly.text("id"),
            ContainerScope.of(anomaly),
            anomaly.text("check"),
            anomaly.text("message"),
            comment.isEmpty() ? "" : " (" + event.text("actor") + ": " + comment + ")");
  }

  private static JsonObject flattened(JsonObject event) {
    JsonObject row = event.child("anomaly");
    for (String column : EVENT_COLUMNS) {
      row = row.with(column, event.get(column));
    }
    return row;
  }
}
