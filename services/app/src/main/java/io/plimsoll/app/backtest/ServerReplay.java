package io.plimsoll.app.backtest;

import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.history.Backtests.DayResult;
import io.plimsoll.client.http.Api;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.json.Document;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has the server judge a check on the history that it keeps. */
record ServerReplay(Api api, ContainerName container) {
  List<DayResult> judge(CheckSpec check) {
    Document found =
        api
            .sendOnce(
                Request.get("/api/containers")
                    .with("datastore", container.datastore())
                    .with("name", container.name()))
            .document()
            .children("items")
            .stream()
            .findFirst()
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        Text.quoted(container.toString()),
                        "is neither a file nor a container that the server knows"));
    Document body = Document.of(check.toFields()).with("container_id", found.get("id"));
    List<DayResult> days =
        api
            .sendOnce(Request.post("/api/quality-checks/backtest", body))
            .document()
            .children("items")
            .stream()
            .map(ServerReplay::dayOf)
            .toList();
    if (days.isEmpty()) {
      throw new InvalidInputException(
          container.toString(),
          "has no history of what this check measures. For a row count, 'plimsoll backfill' or 'plimsoll import' supplies it");
    }
    return days;
  }

  private static DayResult dayOf(Document day) {
    return new DayResult(
        day.required("date").date(),
        day.text("outcome"),
        number(day, "observed"),
        number(day, "baseline"),
        number(day, "value"),
        number(day, "min"),
        number(day, "max"),
        day.text("message"));
  }

  private static @Nullable BigDecimal number(Document day, String name) {
    return day.get(name) == null ? null : day.required(name).decimal();
  }
}
