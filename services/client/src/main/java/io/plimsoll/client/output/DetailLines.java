package io.plimsoll.client.output;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Wording;
import java.util.List;

/** The details of a result or an anomaly, as lines to stand under its message. */
public final class DetailLines {
  private DetailLines() {}

  /** Leaves out those that the message already gives. */
  public static List<String> of(String container, JsonObject finding) {
    if (finding.get("details") == null) {
      return List.of();
    }
    return finding.children("details").stream()
        .map(detail -> detail.text("clause"))
        .filter(clause -> !Wording.says(finding.text("message"), clause))
        .map(clause -> "- " + Text.shortened(container) + " " + clause)
        .toList();
  }
}
