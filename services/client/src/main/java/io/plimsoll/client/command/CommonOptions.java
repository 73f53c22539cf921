package io.plimsoll.client.command;

import io.plimsoll.client.output.OutputFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options and the closing help text of every client command. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "PLIMSOLL_URL and PLIMSOLL_TOKEN name the server; the default is a local 'serve'.",
      "Exit codes: 0 fine, 1 blocked by a check, 2 could not tell or bad usage."
    })
public final class CommonOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (the default), json or csv.")
  private OutputFormat format = OutputFormat.TABLE;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public OutputFormat format() {
    return format;
  }
}
