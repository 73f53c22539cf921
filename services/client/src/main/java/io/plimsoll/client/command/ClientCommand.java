package io.plimsoll.client.command;

import static java.util.Objects.requireNonNull;

import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.Terminal;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every client command has: its context, two options and the closing help text. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "PLIMSOLL_URL and PLIMSOLL_TOKEN name the server; the default is a local 'serve'.",
      "Exit codes: 0 fine, 1 blocked by a check, 2 could not tell or bad usage."
    })
public abstract class ClientCommand implements Callable<Integer> {
  @Option(
      names = {"-o", "--output"},
      order = 2,
      paramLabel = "FORMAT",
      description = "table (the default), json or csv.")
  protected OutputFormat format = OutputFormat.TABLE;

  @Option(
      names = {"-h", "--help"},
      order = 3,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private @Nullable CommandContext context;

  /** Called once, when the command line is assembled. */
  public void setContext(CommandContext context) {
    this.context = context;
  }

  protected CommandContext context() {
    return requireNonNull(context);
  }

  protected ApiClient api() {
    return context().api();
  }

  protected Terminal terminal() {
    return context().terminal();
  }

  protected void print(Report report) {
    terminal().print(report, format);
  }
}
