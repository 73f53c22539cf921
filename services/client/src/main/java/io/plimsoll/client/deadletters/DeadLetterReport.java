package io.plimsoll.client.deadletters;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.List;

/** A page of dead letters. */
record DeadLetterReport(JsonObject json, List<JsonObject> rows) implements Report {
  private static final int PREVIEW_WIDTH = 80;

  @Override
  public List<String> table() {
    if (rows.isEmpty()) {
      return List.of();
    }
    List<List<String>> cells = new ArrayList<>();
    cells.add(List.of("ID", "REJECTED", "ORIGIN", "REASON", "VALUE"));
    for (JsonObject letter : rows) {
      cells.add(
          List.of(
              letter.text("id"),
              letter.text("rejected_at").replaceFirst("\\.\\d+", ""),
              "%s-%s@%s"
                  .formatted(letter.text("topic"), letter.text("partition"), letter.text("offset")),
              letter.text("reason"),
              (letter.text("truncated").equals("true") ? "(cut short) " : "")
                  + Text.shortened(letter.text("preview"), PREVIEW_WIDTH)));
    }
    return TextTable.aligned(cells);
  }

  @Override
  public List<String> columns() {
    return List.of(
        "id",
        "rejected_at",
        "topic",
        "partition",
        "offset",
        "field",
        "reason",
        "truncated",
        "preview",
        "resent_at");
  }
}
