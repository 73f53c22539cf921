package io.plimsoll.app.demo;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.plimsoll.app.serve.LocalClient;
import io.plimsoll.client.ProcessEnvironment;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.core.input.InvalidInputException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.ToIntFunction;

/** Runs the commands that a user would, against the demo's server, and shows what they print. */
final class DemoScript {
  private static final int TOTALS_RUNS = 3;

  private final SampleShop shop;
  private final LocalClient client;
  private final PrintWriter out;

  DemoScript(SampleShop shop, ProcessEnvironment process, LocalClient client) {
    this.shop = shop;
    this.client = client;
    this.out = process.out();
  }

  void run() {
    print(
        "A shop exports CSV files every night, and has five weeks of their history.\nTheir checks are in "
            + shop.checksFile()
            + ".");
    execute(client::runSilently, "apply", shop.checksFile().toString());
    SampleShop.TABLES.forEach(
        table ->
            execute(
                client::runSilently,
                "import",
                SampleShop.container(table),
                shop.historyFile(table).toString()));

    for (int run = 0; run < TOTALS_RUNS; run++) {
      shop.refreshTotals();
      execute(client::runSilently, "load", SampleShop.container(SampleShop.TOTALS_TABLE), "--wait");
    }
    load("A healthy load: the orders arrive as usual.", "orders", SampleShop.USUAL_LOAD);
    load("An empty load: the payments job succeeds, but writes nothing.", "payments", 0);
    load("A doubled load: the shipments job runs twice.", "shipments", 2 * SampleShop.USUAL_LOAD);

    awaitCheck("ai-daily-change");
    load(
        "Nobody wrote a check for the signups: Plimsoll learned its own from their history.\nTonight only a third of them arrive.",
        "signups",
        SampleShop.USUAL_LOAD / 3);

    shop.loadSalesInCents();
    reportLoad(
        "A load of the usual size: the sales arrive, but in cents instead of dollars.\nTheir only check is auto, which compares each column with its past.",
        SampleShop.SALES_TABLE);

    print(
        "A stale table: the stock export has not run for days, so there is no load. A scan finds it.");
    show("scan", SampleShop.container(SampleShop.STALE_TABLE));

    print("Each fault is now an anomaly, in the API and on the Kafka topic plimsoll.anomalies.");
    show("anomalies");
    print("See them in the console: " + client.signInLink());
    print(
        """
        The demo keeps serving until you press Ctrl-C. In another terminal, try:
          ./plimsoll anomalies --follow
          ./plimsoll scan lake
          ./plimsoll load partner/invoices --total-rows 0 --wait""");
  }

  private void load(String description, String table, int rows) {
    shop.load(table, rows);
    reportLoad(description, table);
  }

  private void reportLoad(String description, String table) {
    print(description);
    int code = show("load", SampleShop.container(table), "--id", "tonight", "--wait");
    out.println(
        "Exit code " + code + (code == 0 ? ": the pipeline goes on." : ": the pipeline stops."));
  }

  /** Inference runs beside the import, and takes a moment longer. */
  private void awaitCheck(String name) {
    RetryPolicy<String> untilListed =
        RetryPolicy.<String>builder()
            .handleResultIf(list -> !list.contains(name))
            .withDelay(Duration.ofMillis(100))
            .withMaxAttempts(300)
            .build();
    Failsafe.with(untilListed)
        .get(
            () ->
                client.api().sendOnce(ApiRequest.get("/api/quality-checks")).document().toString());
  }

  private int show(String... arguments) {
    out.println("$ ./plimsoll " + String.join(" ", arguments));
    out.flush();
    return execute(client::run, arguments);
  }

  private static int execute(ToIntFunction<String[]> runner, String... arguments) {
    int code = runner.applyAsInt(arguments);
    if (code == ExitCode.INCONCLUSIVE.code()) {
      throw new InvalidInputException(
          "", "The demo stopped, because plimsoll " + arguments[0] + " failed.");
    }
    return code;
  }

  private void print(String text) {
    out.println();
    out.println(text);
    out.flush();
  }
}
