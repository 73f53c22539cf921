package io.plimsoll.app.trycommand;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Times;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll try}. */
@Command(
    name = "try",
    description = {
      "List the past days that look like incidents in your own tables. It needs no server, and only reads.",
      "PLIMSOLL_TRY_USERNAME and PLIMSOLL_TRY_PASSWORD keep a sign-in out of the URL."
    })
public final class TryCommand extends ClientCommand {
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(1);

  private final Map<String, String> variables;

  @Parameters(
      paramLabel = "JDBC_URL|FOLDER",
      description = "A database, or a folder of CSV, JSON or Parquet files.")
  private String source = "";

  @Option(names = "--write", paramLabel = "FILE.yaml", description = "Save checks for 'apply'.")
  private @Nullable Path file;

  @Option(names = "--force", description = "Replace that file if it exists.")
  private boolean force;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The datastore's name in that file. Default: warehouse, or lake for a folder.")
  private @Nullable String name;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "Whose days to count. Default: UTC.")
  private String timeZone = "UTC";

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
    TrySource origin = new TrySource(source, variables);
    String datastore = requireNonNullElse(name, origin.isDatabase() ? "warehouse" : "lake");
    if (!datastore.matches("[A-Za-z][\\w-]{0,62}")) {
      throw new InvalidInputException(
          "--name", "must start with a letter, and hold only letters, digits, - and _");
    }
    ZoneId zone = Times.parseZone("--time-zone", timeZone);
    SuggestedChecks draft = file == null ? null : new SuggestedChecks(file, datastore, zone);
    if (draft != null) {
      draft.requireWritable(force);
    }
    TryReport report = explore(origin, datastore, zone);
    if (report.backtests().isEmpty()) {
      throw new InvalidInputException(
          "",
          report.skipped().isEmpty()
              ? "Found no table or data file that can be read."
              : "Found no table whose history can be rebuilt.");
    }
    print(report);
    if (draft == null) {
      terminal().note("Add --write checks.yaml to save checks that watch these tables.");
    } else {
      draft.write(report.backtests().stream().map(TableBacktest::counts).toList(), force);
      draft.nextSteps(origin).forEach(terminal()::note);
    }
    return ExitCode.OK.code();
  }

  /** Nothing has configured logging here, and a driver's or a pool's lines could quote the URL. */
  private TryReport explore(TrySource origin, String datastoreName, ZoneId zone)
      throws IOException {
    Duration queryTimeout = Collections.min(List.of(TimeoutOption.parse(timeout), LONGEST_TIMEOUT));
    Logger log = Logger.getLogger("");
    Level level = log.getLevel();
    log.setLevel(Level.OFF);
    Path spill = Files.createTempDirectory("plimsoll-try");
    // The datastore's own limit comes later, so that a slow table is reported in terms of
    // --timeout.
    try (Datastore datastore =
        origin.open(datastoreName, spill, queryTimeout.plusSeconds(10), context().clock())) {
      return exploreAll(new TableExplorer(datastore, zone, queryTimeout), tablesOf(datastore));
    } finally {
      log.setLevel(level);
      Utils.delete(spill.toFile());
    }
  }

  private List<ContainerDescription> tablesOf(Datastore datastore) {
    List<ContainerDescription> tables = new ArrayList<>();
    terminal().showProgress("Finding tables");
    Optional<String> failure =
        datastore.discover(
            (table, total) -> {
              tables.add(table);
              terminal().showProgress("Finding tables: %d of %d".formatted(tables.size(), total));
            },
            new Cancellation());
    if (failure.isPresent()) {
      throw new InvalidInputException("", failure.get());
    }
    return tables;
  }

  private TryReport exploreAll(TableExplorer explorer, List<ContainerDescription> tables) {
    List<TableBacktest> backtests = new ArrayList<>();
    List<TableResult.Skipped> skipped = new ArrayList<>();
    for (ContainerDescription table : tables) {
      terminal()
          .showProgress(
              "Reading %d of %d: %s"
                  .formatted(
                      backtests.size() + skipped.size() + 1,
                      tables.size(),
                      Text.shortened(table.name(), 50)));
      TableResult result = explorer.explore(table);
      if (result instanceof TableResult.Skipped passed) {
        skipped.add(passed);
        terminal().note("Skipped " + passed.table() + ". " + passed.reason());
      } else {
        backtests.add(TableBacktest.of((TableResult.Counted) result));
      }
    }
    return new TryReport(backtests, skipped);
  }
}
