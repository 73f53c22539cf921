package io.plimsoll.client.anomalies;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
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
record AnomalyFilter(@Nullable String status, @Nullable ContainerScope scope) {
  private static final String OPEN = "open";
  private static final String ARCHIVED = "archived";

  static AnomalyFilter parse(@Nullable String status, @Nullable String scope) {
    return new AnomalyFilter(
        status == null ? null : label(status), scope == null ? null : ContainerScope.parse(scope));
  }

  ApiRequest list() {
    ApiRequest list = ApiRequest.get("/api/anomalies").with("status", listedStatus());
    return scope == null
        ? list
        : list.with("datastore", scope.datastore()).with("container", scope.container());
  }

  String listedStatus() {
    return requireNonNullElse(status, OPEN);
  }

  /** The server's feed of events has no filters. */
  boolean matches(JsonObject anomaly) {
    if (scope != null && !scope.contains(ContainerScope.of(anomaly))) {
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
