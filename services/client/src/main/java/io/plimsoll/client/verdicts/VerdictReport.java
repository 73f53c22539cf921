package io.plimsoll.client.verdicts;

import static java.util.stream.Collectors.joining;

import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.DetailLines;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.verdicts.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Verdicts, with a line or a row for each check.
 *
 * @param json the document that they came in
 */
public record VerdictReport(JsonObject json, List<VerdictResponse> verdicts) implements Report {
  private static final String INDENT = "  ";

  @Override
  public List<String> table() {
    List<String> lines = new ArrayList<>();
    for (VerdictResponse verdict : verdicts) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      lines.add(headline(verdict));
      if (!verdict.error().isEmpty()) {
        lines.add(INDENT + verdict.error());
      } else if (verdict.results().isEmpty()) {
        lines.add(INDENT + "No check was judged.");
      }
      List<List<String>> rows = new ArrayList<>();
      for (VerdictResponse.Result result : verdict.results()) {
        rows.add(cells(result));
        DetailLines.of(verdict.document().text("container"), result.document())
            .forEach(line -> rows.add(List.of("", "", line)));
      }
      for (String line : TextTable.aligned(rows)) {
        lines.add(INDENT + line);
      }
    }
    if (verdicts.size() > 1) {
      lines.add("");
      lines.add(summary());
    }
    return lines;
  }

  @Override
  public List<String> columns() {
    return List.of(
        "datastore",
        "container",
        "load_id",
        "business_date",
        "row_count",
        "verdict",
        "blocked",
        "error",
        "check",
        "outcome",
        "blocking",
        "observed",
        "baseline",
        "value",
        "min",
        "max",
        "message");
  }

  /** A verdict without checks still has a row, so that no container goes missing. */
  @Override
  public List<JsonObject> rows() {
    List<JsonObject> rows = new ArrayList<>();
    for (VerdictResponse verdict : verdicts) {
      if (verdict.results().isEmpty()) {
        rows.add(row(verdict, JsonObject.empty()));
      }
      verdict.results().forEach(result -> rows.add(row(verdict, result.document())));
    }
    return rows;
  }

  private static JsonObject row(VerdictResponse verdict, JsonObject result) {
    JsonObject row =
        result.with("verdict", verdict.outcome().label()).with("error", verdict.error());
    for (String name :
        List.of("datastore", "container", "load_id", "business_date", "row_count", "blocked")) {
      row = row.with(name, verdict.document().get(name));
    }
    return row;
  }

  private static String headline(VerdictResponse verdict) {
    JsonObject document = verdict.document();
    List<String> details = new ArrayList<>();
    if (document.get("load_id") != null) {
      details.add("load " + document.text("load_id"));
    }
    if (document.get("row_count") != null) {
      String rows = TextTable.counted(document.required("row_count").whole(), "row");
      details.add(
          document.text("count_source").equals("estimate") ? "an estimate of " + rows : rows);
    }
    return "%s: %s, %s%s"
        .formatted(
            ContainerScope.of(document),
            verdict.outcome().label(),
            verdict.blocked() ? "BLOCKED" : "not blocked",
            details.isEmpty() ? "" : " (" + String.join(", ", details) + ")");
  }

  private static List<String> cells(VerdictResponse.Result result) {
    JsonObject document = result.document();
    String mark = document.text("blocking").equals("true") ? " (blocking)" : "";
    return List.of(
        result.outcome().label(), document.text("check") + mark, document.text("message"));
  }

  private String summary() {
    Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    verdicts.forEach(verdict -> counts.merge(verdict.outcome(), 1, Integer::sum));
    return "%s: %s; %s blocked."
        .formatted(
            TextTable.counted(verdicts.size(), "container"),
            counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().label())
                .collect(joining(", ")),
            verdicts.stream().filter(VerdictResponse::blocked).count());
  }
}
