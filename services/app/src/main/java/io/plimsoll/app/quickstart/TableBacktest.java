package io.plimsoll.app.quickstart;

import io.plimsoll.app.backtest.BacktestReport;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.verdicts.DayResult;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code auto} makes of a table and its past.
 *
 * @param summary the sentences that say what kind of table it is
 * @param days those that could be judged, oldest first
 */
record TableBacktest(String table, String summary, List<DayResult> days) {
  List<DayResult> incidents() {
    return days.stream().filter(BacktestReport::isAlarm).toList();
  }

  /** The table's summary, and its newest incidents. */
  List<String> lines(int mostIncidents) {
    List<DayResult> incidents = incidents();
    List<String> lines = new ArrayList<>(List.of(table + ": " + summary));
    int earlier = Math.max(0, incidents.size() - mostIncidents);
    incidents.stream()
        .skip(earlier)
        .forEach(it -> lines.add("  " + it.date() + "  " + it.message()));
    if (earlier > 0) {
      lines.add(1, "  (%s)".formatted(TextTable.counted(earlier, "earlier incident")));
    }
    return lines;
  }

  /** Such as "Found 2 likely incidents in 3 tables". */
  static String total(List<TableBacktest> all) {
    return "Found %s in %s"
        .formatted(
            TextTable.counted(
                all.stream().mapToLong(it -> it.incidents().size()).sum(), "likely incident"),
            TextTable.counted(all.size(), "table"));
  }
}
