package io.plimsoll.client.operations;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.history.HistoryFile;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.spelling.DateOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll import}. */
@Command(
    name = "import",
    description = {
      "Give a container its past row counts, so that checks have a baseline.",
      "Importing a day again replaces what was imported for it."
    })
public final class ImportCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "DATASTORE/CONTAINER", description = "Whose history it is.")
  private String container = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE.csv",
      description = "A file with the columns date and value (the total row count).")
  private String file = "";

  @Option(
      names = "--date-format",
      paramLabel = "FORMAT",
      description = "The order of dates like 03/04/2026, such as dd/MM/yyyy or MM/dd/yyyy.")
  private @Nullable String dateFormat;

  @Mixin private TimeoutOption timeout = new TimeoutOption();

  @Override
  public Integer call() {
    ContainerName name = Arguments.container(container);
    HistoryFile history =
        HistoryFile.read(
            Path.of(file),
            dateFormat == null ? null : DateOrder.ofFormat("--date-format", dateFormat),
            LocalDate.ofInstant(context().clock().instant(), UTC));
    history.notes().forEach(terminal()::warning);
    List<JsonObject> days = new ArrayList<>();
    history
        .rowsByDay()
        .forEach(
            (date, rows) -> days.add(JsonObject.empty().with("date", date).with("value", rows)));
    JsonObject request =
        OperationRunner.request("import", new ContainerScope(name.datastore(), name.name()))
            .with("days", days);
    return new OperationRunner(context(), timeout.start())
        .run(request, operation -> report(operation, name, history));
  }

  /** The table names the first and last day, where misread dates would show. */
  private ExitCode report(RemoteOperation operation, ContainerName name, HistoryFile history) {
    SortedMap<LocalDate, Long> days = history.rowsByDay();
    List<String> table =
        operation.status() == RemoteOperation.Status.SUCCESS
            ? List.of(
                "%s: imported %s, %s to %s"
                    .formatted(
                        name,
                        TextTable.counted(days.size(), "day"),
                        days.firstKey(),
                        days.lastKey()))
            : List.of();
    print(new OperationReport(operation, table));
    return ExitCode.OK;
  }
}
