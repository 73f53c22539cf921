package io.plimsoll.client.anomalies;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.client.command.Scope;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.json.Document;
import io.plimsoll.core.anomalies.AnomalyStatus;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which anomalies were asked for. With no status, that is the open ones and every later event, so
 * that a follower also sees them end.
 *
 * @param status a status's label, {@code open} or {@code archived}
 */
record Selection(@Nullable String status, @Nullable Scope scope) {
  private static final String OPEN = "open";
  private static final String ARCHIVED = "archived";

  static Selection parse(@Nullable String status, @Nullable String scope) {
    return new Selection(
        status == null ? null : label(status), scope == null ? null : Scope.parse(scope));
  }

  Request list() {
    Request list = Request.get("/api/anomalies").with("status", listedStatus());
    return scope == null
        ? list
        : list.with("datastore", scope.datastore()).with("container", scope.container());
  }

  String listedStatus() {
    return requireNonNullElse(status, OPEN);
  }

  /** The server's feed of events has no filters. */
  boolean admits(Document anomaly) {
    if (scope != null && !scope.contains(Scope.of(anomaly))) {
      return false;
    }
    if (status == null) {
      return true;
    }
    AnomalyStatus actual = anomaly.required("status").choice(AnomalyStatus.class);
    return status.equals(actual.label()) || status.equals(actual.isOpen() ? OPEN : ARCHIVED);
  }

  private static String label(String text) {
    List<String> labels = new ArrayList<>(List.of(OPEN, ARCHIVED));
    for (AnomalyStatus status : AnomalyStatus.values()) {
      labels.add(status.label());
    }
    return labels.stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "--status",
                    "must be one of " + String.join(", ", labels) + ", not " + Text.quoted(text)));
  }
}
