package io.plimsoll.app.quickstart;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll try}. */
@Command(
    name = "try",
    description = {
      "List the past days that look like incidents in your own tables. It needs no server, and only reads.",
      DatastoreOptions.SIGN_IN_HELP
    })
public final class TryCommand extends ClientCommand {
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

  private final Map<String, String> variables;

  @Mixin private DatastoreOptions options = new DatastoreOptions();

  @Option(names = "--write", paramLabel = "FILE.yaml", description = "Save checks for 'apply'.")
  private @Nullable Path file;

  @Option(names = "--force", description = "Replace that file if it exists.")
  private boolean force;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long one table may take, such as 30s or 5m. Default: 20s.")
  private String timeout = "20s";

  public TryCommand(Map<String, String> variables) {
    this.variables = variables;
  }

  @Override
  public Integer call() throws IOException {
    GivenDatastore datastore = options.datastore(variables);
    ZoneId zone = options.zone();
    OutputFile output = file == null ? null : new OutputFile(file, force);
    TryReport report = inspect(datastore, zone);
    if (report.tables().isEmpty()) {
      throw new InvalidInputException("", "Found no table or data file that can be read.");
    }
    print(report);
    if (output == null) {
      terminal()
          .note(
              "To go on watching these tables, run 'plimsoll watch' with the same arguments. Or add --write checks.yaml to save the checks.");
    } else {
      output.write(
          new StarterChecks(datastore.name(), zone, options.fileFormat())
              .yamlWithExamples(report.tables().get(0).backtest().table()));
      nextSteps(datastore, output).lines().forEach(terminal()::note);
    }
    return ExitCode.OK.code();
  }

  private static String nextSteps(GivenDatastore datastore, OutputFile output) {
    return """

        Wrote %1$s. To watch these tables, put this in plimsoll.yaml:

          plimsoll:
            datastores:
              %2$s:
                %3$s

        Then start the server, and from another terminal apply the checks and give them their history:

          ./plimsoll serve --config plimsoll.yaml
          ./plimsoll apply %1$s
          ./plimsoll backfill %2$s
        """
        .formatted(
            output.shellWord(),
            datastore.name(),
            String.join("\n        ", datastore.settingsAsYaml()));
  }

  private TryReport inspect(GivenDatastore given, ZoneId zone) throws IOException {
    Duration queryTimeout = Collections.min(List.of(TimeoutOption.parse(timeout), LONGEST_TIMEOUT));
    FileFormat format = options.fileFormat();
    return LocalReading.run(
        spill -> {
          // The datastore's own limit comes later, so that a slow table is reported in terms of
          // --timeout.
          try (Datastore datastore =
              given.open(spill, queryTimeout.plusSeconds(10), context().clock())) {
            return inspectAll(
                new TableInspector(datastore, zone, format, queryTimeout, context().clock()),
                tablesOf(datastore));
          }
        });
  }

  private List<String> tablesOf(Datastore datastore) {
    List<String> tables = new ArrayList<>();
    terminal().showProgress("Finding tables");
    Optional<String> failure =
        datastore.discover(
            (table, total) -> {
              tables.add(table.name());
              terminal().showProgress("Finding tables: %d of %d".formatted(tables.size(), total));
            },
            new Cancellation());
    if (failure.isPresent()) {
      throw new InvalidInputException("", failure.get());
    }
    return tables;
  }

  private TryReport inspectAll(TableInspector inspector, List<String> tables) {
    List<TableInspector.Inspected> inspected = new ArrayList<>();
    List<TableInspector.Skipped> skipped = new ArrayList<>();
    for (String table : tables) {
      terminal()
          .showProgress(
              "Reading %d of %d: %s"
                  .formatted(
                      inspected.size() + skipped.size() + 1,
                      tables.size(),
                      Text.shortened(table, 50)));
      TableInspector.Result result = inspector.inspect(table);
      if (result instanceof TableInspector.Skipped unread) {
        skipped.add(unread);
        terminal().note("Skipped " + table + ". " + unread.reason());
      } else {
        TableInspector.Inspected read = (TableInspector.Inspected) result;
        inspected.add(read);
        read.notes().forEach(note -> terminal().note(table + ": " + note));
      }
    }
    return new TryReport(inspected, skipped);
  }
}
