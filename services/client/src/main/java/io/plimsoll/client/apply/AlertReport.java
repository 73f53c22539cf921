package io.plimsoll.client.apply;

import static java.util.Comparator.comparingLong;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How many alerts the checks that an apply changes raised on past days, and would have raised. */
record AlertReport(JsonObject backtest) {
  private static final int LISTED = 20;

  List<String> lines() {
    List<JsonObject> checks = backtest.children("checks");
    List<JsonObject> unknown =
        checks.stream().filter(it -> it.required("judged_days").whole() == 0).toList();
    List<JsonObject> moved =
        checks.stream()
            .filter(it -> shift(it) > 0)
            .sorted(comparingLong(AlertReport::shift).reversed())
            .toList();
    String period = TextTable.counted(backtest.required("days").whole(), "day");
    List<String> lines = new ArrayList<>();
    if (checks.isEmpty()) {
      lines.add("No check would judge differently, so there is nothing to backtest.");
    } else if (unknown.size() < checks.size()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "Over the last %s, %s would become %,d.",
              period,
              TextTable.counted(backtest.required("before").whole(), "alert"),
              backtest.required("after").whole()));
    }
    TextTable.aligned(
            moved.stream()
                .limit(LISTED)
                .map(
                    it ->
                        List.of(
                            it.text("before") + " -> " + it.text("after"),
                            it.text("container"),
                            it.text("check")))
                .toList())
        .forEach(line -> lines.add("  " + line));
    if (moved.size() > LISTED) {
      lines.add("  and " + (moved.size() - LISTED) + " more");
    }
    if (!unknown.isEmpty()) {
      lines.add(
          "%s, such as %s of %s, could not be backtested: there is too little daily history to judge by."
              .formatted(
                  TextTable.counted(unknown.size(), "check"),
                  unknown.get(0).text("check"),
                  unknown.get(0).text("container")));
    }
    return lines;
  }

  private static long shift(JsonObject check) {
    return Math.abs(check.required("after").whole() - check.required("before").whole());
  }
}
