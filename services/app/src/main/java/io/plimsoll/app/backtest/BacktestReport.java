package io.plimsoll.app.backtest;

import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.rules.RuleType;
import io.plimsoll.core.verdicts.DayResult;
import io.plimsoll.core.verdicts.Outcome;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** How a check came out on each day of each series. */
public record BacktestReport(CheckSpec check, Map<String, List<DayResult>> series)
    implements Report {
  /** More series than this get one line each. */
  private static final int MAX_DRAWN = 3;

  public static boolean isAlarm(DayResult day) {
    return outcomeOf(day).isAnomalous();
  }

  public static boolean isJudged(DayResult day) {
    return outcomeOf(day).isJudged();
  }

  private static Outcome outcomeOf(DayResult day) {
    return Labelled.parse("outcome", day.outcome(), Outcome.class);
  }

  @Override
  public List<String> table() {
    List<String> lines = new ArrayList<>();
    if (series.size() > MAX_DRAWN) {
      lines.addAll(overview());
      lines.add("");
    } else {
      series.forEach((name, days) -> lines.addAll(inFull(name, days)));
    }
    List<DayResult> all = series.values().stream().flatMap(List::stream).toList();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: %s on %s, of %,d in all.",
            check.name(),
            TextTable.counted(count(all, BacktestReport::isAlarm), "alarm"),
            TextTable.counted(count(all, BacktestReport::isJudged), "judged day"),
            all.size()));
    if (series.size() > MAX_DRAWN) {
      lines.add(
          "Add --series NAME for one series' chart and alarms, or --output csv for every day.");
    }
    return lines;
  }

  private List<String> inFull(String name, List<DayResult> days) {
    List<String> lines = new ArrayList<>(List.of(name));
    lines.addAll(TextChart.of(days, check.rule().type() == RuleType.AUTO));
    lines.add("");
    List<DayResult> listed =
        days.stream().anyMatch(BacktestReport::isJudged)
            ? days.stream().filter(BacktestReport::isAlarm).toList()
            : List.of(days.get(days.size() - 1));
    lines.addAll(
        TextTable.aligned(
            listed.stream()
                .map(day -> List.of(day.date().toString(), day.outcome(), day.message()))
                .toList()));
    if (!listed.isEmpty()) {
      lines.add("");
    }
    return lines;
  }

  private List<String> overview() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("series", "days", "judged", "alarms", "last alarm"));
    series.forEach(
        (name, days) ->
            rows.add(
                List.of(
                    Text.shortened(name),
                    Integer.toString(days.size()),
                    Long.toString(count(days, BacktestReport::isJudged)),
                    Long.toString(count(days, BacktestReport::isAlarm)),
                    days.stream()
                        .filter(BacktestReport::isAlarm)
                        .map(DayResult::date)
                        .max(LocalDate::compareTo)
                        .map(LocalDate::toString)
                        .orElse(""))));
    return TextTable.aligned(rows);
  }

  private static long count(List<DayResult> days, Predicate<DayResult> test) {
    return days.stream().filter(test).count();
  }

  @Override
  public JsonObject json() {
    return JsonObject.empty().with("check", check.name()).with("items", rows());
  }

  @Override
  public List<String> columns() {
    return List.of(
        "series", "date", "outcome", "observed", "baseline", "value", "min", "max", "message");
  }

  @Override
  public List<JsonObject> rows() {
    List<JsonObject> rows = new ArrayList<>();
    series.forEach(
        (name, days) ->
            days.forEach(
                day ->
                    rows.add(
                        JsonObject.empty()
                            .with("series", name)
                            .with("date", day.date())
                            .with("outcome", day.outcome())
                            .with("observed", day.observed())
                            .with("baseline", day.baseline())
                            .with("value", day.value())
                            .with("min", day.min())
                            .with("max", day.max())
                            .with("message", day.message()))));
    return rows;
  }
}
