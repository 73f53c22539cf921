package io.plimsoll.client.operations;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.input.UnquotedScalar;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Each container's row count, and a line or a row for each of its columns. */
record ProfileReport(OperationSteps steps) implements Report {
  private static final List<String> HEADINGS =
      List.of("column", "type", "nulls", "distinct", "min", "max", "mean");
  private static final List<String> FIELDS =
      List.of("name", "type", "null_count", "distinct_count", "min", "max", "mean");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final int LONGEST_TEXT = 40;

  @Override
  public List<String> table() {
    List<String> lines = new ArrayList<>();
    for (JsonObject step : steps.items()) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      lines.add(steps.scopeOf(step) + ": " + headline(step));
      List<List<String>> rows = new ArrayList<>();
      for (JsonObject column : step.children("columns")) {
        rows.add(FIELDS.stream().map(field -> cell(field, column.text(field))).toList());
      }
      if (!rows.isEmpty()) {
        rows.add(0, HEADINGS);
        TextTable.aligned(rows).forEach(line -> lines.add("  " + line));
      }
    }
    return lines;
  }

  @Override
  public JsonObject json() {
    return steps.json();
  }

  @Override
  public List<String> columns() {
    return List.of(
        "datastore",
        "container",
        "status",
        "error",
        "row_count",
        "column",
        "type",
        "null_count",
        "distinct_count",
        "min",
        "max",
        "mean");
  }

  /** A container without columns still has a row, so that none goes missing. */
  @Override
  public List<JsonObject> rows() {
    List<JsonObject> rows = new ArrayList<>();
    for (JsonObject step : steps.items()) {
      List<JsonObject> columns = step.children("columns");
      for (JsonObject column : columns.isEmpty() ? List.of(JsonObject.empty()) : columns) {
        rows.add(
            steps
                .row(step, withNumbers(column))
                .with("row_count", step.get("row_count"))
                .with("column", column.get("name")));
      }
    }
    return rows;
  }

  private static String headline(JsonObject step) {
    String rows =
        step.get("row_count") == null
            ? ""
            : TextTable.counted(step.required("row_count").whole(), "row");
    return switch (OperationSteps.statusOf(step)) {
      case SUCCESS -> rows.isEmpty() ? "no row count" : rows;
      case FAILURE -> (rows.isEmpty() ? "" : rows + ", ") + "failed: " + step.text("error");
      case RUNNING -> "not finished";
      case ABORTED -> "aborted";
    };
  }

  /** The extremes of a text column can be whole paragraphs. */
  private static String cell(String field, String text) {
    boolean cut =
        (field.equals("min") || field.equals("max"))
            && text.codePointCount(0, text.length()) > LONGEST_TEXT
            && !NUMBER.matcher(text).matches();
    return cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "..." : text;
  }

  /** The API gives these as text, and CSV would guard a negative one as it does a formula. */
  private static JsonObject withNumbers(JsonObject column) {
    JsonObject row = column;
    for (String field : List.of("min", "max", "mean")) {
      if (NUMBER.matcher(column.text(field)).matches()) {
        row = row.with(field, new UnquotedScalar(column.text(field)));
      }
    }
    return row;
  }
}
