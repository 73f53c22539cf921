package io.plimsoll.app.trycommand;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The past days that look like incidents, table by table. */
record TryReport(List<TableBacktest> backtests, List<TableResult.Skipped> skipped)
    implements Report {
  private static final int LISTED = 10;
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("uuuu-MM-dd EEE", Locale.ENGLISH);

  @Override
  public List<String> table() {
    List<String> lines = new ArrayList<>();
    for (TableBacktest backtest : backtests) {
      lines.add(backtest.counts().table() + ": " + backtest.summary());
      int earlier = Math.max(0, backtest.incidents().size() - LISTED);
      if (earlier > 0) {
        lines.add("  (%d earlier, which --output csv lists)".formatted(earlier));
      }
      backtest.incidents().stream()
          .skip(earlier)
          .forEach(it -> lines.add("  " + DAY.format(it.date()) + "  " + it.sentence()));
      lines.add("");
    }
    lines.add(
        "Found %s in %s%s."
            .formatted(
                TextTable.counted(
                    backtests.stream().mapToLong(it -> it.incidents().size()).sum(),
                    "likely incident"),
                TextTable.counted(backtests.size(), "table"),
                skipped.isEmpty() ? "" : ", and skipped " + skipped.size()));
    return lines;
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty()
        .with(
            "containers",
            backtests.stream()
                .map(
                    backtest ->
                        head(backtest)
                            .with("row_count", backtest.counts().rows().total())
                            .with("days", backtest.days())
                            .with("judged_days", backtest.judged())
                            .with("last_day", backtest.counts().lastDay())
                            .with("stopped", backtest.counts().hasStopped())
                            .with(
                                "incidents",
                                backtest.incidents().stream()
                                    .map(it -> with(JsonObject.empty(), it))
                                    .toList()))
                .toList())
        .with(
            "skipped",
            skipped.stream()
                .map(
                    it ->
                        JsonObject.empty()
                            .with("container", it.table())
                            .with("reason", it.reason()))
                .toList());
  }

  @Override
  public List<String> columns() {
    return List.of("container", "time_column", "date", "rows_added", "expected", "message");
  }

  @Override
  public List<JsonObject> rows() {
    return backtests.stream()
        .flatMap(backtest -> backtest.incidents().stream().map(it -> with(head(backtest), it)))
        .toList();
  }

  private static JsonObject head(TableBacktest backtest) {
    return JsonObject.empty()
        .with("container", backtest.counts().table())
        .with("time_column", backtest.counts().column());
  }

  private static JsonObject with(JsonObject row, TableBacktest.Incident incident) {
    return row.with("date", incident.date())
        .with("rows_added", incident.rows())
        .with("expected", incident.expected())
        .with("message", incident.sentence());
  }
}
