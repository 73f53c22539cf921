package io.plimsoll.client.deadletters;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.input.Text;
import java.util.List;

/** A page of dead letters. */
record DeadLetterReport(JsonObject json, List<JsonObject> rows) implements Report {
  private static final int PREVIEW_WIDTH = 80;

  @Override
  public List<String> table() {
    return TextTable.of(
        List.of("ID", "REJECTED", "ORIGIN", "REASON", "VALUE"),
        rows,
        it ->
            List.of(
                it.text("id"),
                it.timeToSecond("rejected_at"),
                "%s-%s@%s".formatted(it.text("topic"), it.text("partition"), it.text("offset")),
                it.text("reason"),
                (it.text("truncated").equals("true") ? "(cut short) " : "")
                    + Text.shortened(it.text("preview"), PREVIEW_WIDTH)));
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
