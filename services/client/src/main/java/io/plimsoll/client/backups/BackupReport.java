package io.plimsoll.client.backups;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * What a backup or a restore has moved.
 *
 * @param sentence with a place for the totals and one for the file
 */
record BackupReport(String sentence, Path file, JsonObject totals) implements Report {
  @Override
  public List<String> table() {
    String held =
        "%s, %s and %s"
            .formatted(
                counted("containers", "container", "containers"),
                counted("checks", "check", "checks"),
                counted("open_anomalies", "open anomaly", "open anomalies"));
    return List.of(sentence.formatted(held, file));
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty()
        .with("file", file.toString())
        .with("taken_at", totals.get("taken_at"))
        .with("containers", totals.get("containers"))
        .with("checks", totals.get("checks"))
        .with("open_anomalies", totals.get("open_anomalies"));
  }

  @Override
  public List<String> columns() {
    return List.of("file", "taken_at", "containers", "checks", "open_anomalies");
  }

  private String counted(String field, String one, String several) {
    long count = totals.required(field).whole();
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : several);
  }
}
