package io.plimsoll.app.quickstart;

import io.plimsoll.app.backtest.ServerBacktest;
import io.plimsoll.app.serve.LocalClient;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.PagedList;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.Terminal;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.rules.RuleType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What {@code watch} does once its server is ready. */
final class WatchSetup {
  private static final int LISTED = 3;
  private static final int JUDGED_AT_ONCE = 4;
  private static final String LONG_ENOUGH = "--timeout=24h";

  private final LocalClient client;
  private final Terminal terminal;
  private final StarterChecks checks;
  private final String datastore;

  /** Holds the checks once they are applied and have their history. */
  private final Path applied;

  WatchSetup(LocalClient client, StarterChecks checks, Path dataDir) {
    this.client = client;
    this.terminal = client.terminal();
    this.checks = checks;
    this.datastore = checks.datastore();
    this.applied = dataDir.resolve("watch-" + datastore + ".yaml");
  }

  /** Adds the route of {@code --notify}, or removes that of an earlier run. */
  void routeAlerts(boolean on) {
    String route = "{name: watch, to: %s}".formatted(NotifyOptions.DESTINATION);
    apply("routes: [%s]\n".formatted(on ? route : ""), "watch-alerts", true);
  }

  /**
   * Sets a datastore up the first time. After that it leaves the checks as people have edited them.
   *
   * @param settingsGiven whether settings other than the earlier ones are meant
   */
  void run(boolean settingsGiven) {
    try {
      if (!Files.exists(applied)
          || (settingsGiven && !Files.readString(applied).equals(checks.yaml()))) {
        terminal.note("Finding the tables.");
        apply(checks.yaml(), "watch", false);
        if (containers().isEmpty() && client.runSilently("sync", datastore) != ExitCode.OK.code()) {
          throw new InvalidInputException("", "There is nothing to watch until that is put right.");
        }
        if (!containers().isEmpty()) {
          terminal.note("Rebuilding their history.");
          // A table that fails is named in the error, and is read again later.
          client.runSilently("backfill", datastore, LONG_ENOUGH);
        }
        Files.writeString(applied, checks.yaml());
        printPastIncidents();
      } else {
        client.runSilently("sync", datastore, LONG_ENOUGH);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    terminal.printLines(List.of(""));
    client.run("anomalies");
    terminal.printLines(
        List.of(
            "",
            "Watching %s of %s until you press Ctrl-C."
                .formatted(TextTable.counted(containers().size(), "table"), datastore),
            "Console: " + client.consoleLink()));
  }

  private void apply(String yaml, String source, boolean prune) {
    client
        .api()
        .sendOnce(
            ApiRequest.postYaml("/api/apply", yaml)
                .with("source", source)
                .with("prune", prune ? "true" : null),
            Deadline.after(Duration.ofHours(1)))
        .document()
        .texts("warnings")
        .forEach(terminal::warning);
  }

  private void printPastIncidents() {
    List<JsonObject> containers = containers();
    List<TableBacktest> backtests = new ArrayList<>();
    for (int from = 0; from < containers.size(); from += JUDGED_AT_ONCE) {
      terminal.showProgress("Judging %d of %d".formatted(from + 1, containers.size()));
      backtests.addAll(
          containers
              .subList(from, Math.min(containers.size(), from + JUDGED_AT_ONCE))
              .parallelStream()
              .map(this::backtestOf)
              .toList());
    }
    List<String> lines = new ArrayList<>(List.of(""));
    backtests.forEach(it -> lines.addAll(it.lines(LISTED)));
    lines.addAll(List.of("", TableBacktest.total(backtests) + "."));
    terminal.printLines(lines.stream().map(TextTable::printable).toList());
  }

  private TableBacktest backtestOf(JsonObject container) {
    return new TableBacktest(
        container.text("name"),
        container.get("summary") == null
            ? "It could not be read yet. Its page says why."
            : container.text("summary"),
        ServerBacktest.days(
            client.api(), container.required("id").whole(), Map.of("rule", RuleType.AUTO.label())));
  }

  private List<JsonObject> containers() {
    return PagedList.readAll(
        ApiRequest.get("/api/containers").with("datastore", datastore), client.api()::sendOnce);
  }
}
