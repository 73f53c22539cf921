package io.plimsoll.app.quickstart;

import static java.time.temporal.ChronoUnit.DAYS;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.core.verdicts.DayResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;

/** The past days that look like incidents, table by table. */
record TryReport(List<TableInspector.Inspected> tables, List<TableInspector.Skipped> skipped)
    implements Report {
  private static final int LISTED = 10;

  @Override
  public List<String> table() {
    List<TableBacktest> backtests =
        tables.stream().map(TableInspector.Inspected::backtest).toList();
    List<String> lines = new ArrayList<>();
    backtests.forEach(it -> lines.addAll(it.lines(LISTED)));
    lines.add("");
    lines.add(
        TableBacktest.total(backtests)
            + (skipped.isEmpty() ? "." : ", and skipped " + skipped.size() + "."));
    return lines;
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty()
        .with("containers", tables.stream().map(TryReport::jsonOf).toList())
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
    return tables.stream()
        .flatMap(table -> table.backtest().incidents().stream().map(it -> with(head(table), it)))
        .toList();
  }

  private static JsonObject jsonOf(TableInspector.Inspected table) {
    NavigableMap<LocalDate, Long> days = table.timeline().days();
    return head(table)
        .with("summary", table.backtest().summary())
        .with("row_count", table.timeline().total())
        .with("days", days.isEmpty() ? 0 : DAYS.between(days.firstKey(), days.lastKey()) + 1)
        .with("judged_days", table.backtest().days().size())
        .with("last_day", days.isEmpty() ? null : days.lastKey())
        .with("stopped", table.stopped())
        .with(
            "incidents",
            table.backtest().incidents().stream().map(it -> with(JsonObject.empty(), it)).toList());
  }

  private static JsonObject head(TableInspector.Inspected table) {
    return JsonObject.empty()
        .with("container", table.backtest().table())
        .with("time_column", table.timeline().timeColumn());
  }

  private static JsonObject with(JsonObject row, DayResult incident) {
    return row.with("date", incident.date())
        .with("rows_added", incident.observed())
        .with("expected", incident.baseline())
        .with("message", incident.message());
  }
}
