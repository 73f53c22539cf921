package io.plimsoll.app.demo;

import io.plimsoll.app.Main;
import io.plimsoll.client.Environment;
import io.plimsoll.core.input.InvalidInputException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;

/** Runs the commands that a user would, against the demo's server, and shows what they print. */
final class Tour {
  private static final int COULD_NOT_TELL = 2;

  private final SampleShop shop;
  private final PrintWriter out;
  private final Environment shown;
  private final Environment silent;

  Tour(SampleShop shop, Environment process, Map<String, String> client) {
    this.shop = shop;
    this.out = process.out();
    this.shown = new Environment(client, out, process.err(), process.clock());
    this.silent =
        new Environment(
            client, new PrintWriter(Writer.nullWriter()), process.err(), process.clock());
  }

  void run() {
    say(
        "A shop exports three CSV files every night. Each has five weeks of history and two checks,\nwhich are in "
            + shop.checksFile()
            + ".");
    execute(silent, "apply", shop.checksFile().toString());
    SampleShop.TABLES.forEach(
        table ->
            execute(
                silent, "import", SampleShop.container(table), shop.historyFile(table).toString()));

    load("A healthy load: the orders arrive as usual.", "orders", SampleShop.USUAL_LOAD);
    load("An empty load: the payments job succeeds, but writes nothing.", "payments", 0);
    load("A doubled load: the shipments job runs twice.", "shipments", 2 * SampleShop.USUAL_LOAD);

    say("Each fault is now an anomaly, in the API and on the Kafka topic plimsoll.anomalies.");
    show("anomalies");
    say(
        """
        The demo keeps serving until you press Ctrl-C. In another terminal, try:
          ./plimsoll anomalies --follow
          ./plimsoll scan lake
          ./plimsoll load partner/invoices --total-rows 0 --wait""");
  }

  private void load(String story, String table, int rows) {
    say(story);
    shop.load(table, rows);
    int code = show("load", SampleShop.container(table), "--id", "tonight", "--wait");
    out.println(
        "Exit code " + code + (code == 0 ? ": the pipeline goes on." : ": the pipeline stops."));
  }

  private int show(String... arguments) {
    out.println("$ ./plimsoll " + String.join(" ", arguments));
    out.flush();
    return execute(shown, arguments);
  }

  private static int execute(Environment environment, String... arguments) {
    int code = Main.commandLine(environment).execute(arguments);
    if (code == COULD_NOT_TELL) {
      throw new InvalidInputException(
          "", "The demo stopped, because plimsoll " + arguments[0] + " failed.");
    }
    return code;
  }

  private void say(String text) {
    out.println();
    out.println(text);
    out.flush();
  }
}
