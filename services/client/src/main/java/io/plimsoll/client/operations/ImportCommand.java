package io.plimsoll.client.operations;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.history.DateOrder;
import io.plimsoll.client.history.HistoryFile;
import io.plimsoll.client.json.Document;
import io.plimsoll.core.containers.ContainerName;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
public final class ImportCommand implements Callable<Integer> {
  private final Context context;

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
  @Mixin private CommonOptions options = new CommonOptions();

  public ImportCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    ContainerName name = Arguments.container(container);
    HistoryFile history =
        HistoryFile.read(
            Path.of(file),
            dateFormat == null ? null : DateOrder.ofFormat("--date-format", dateFormat),
            LocalDate.ofInstant(context.clock().instant(), UTC));
    history.notes().forEach(context.terminal()::warning);
    List<Document> days = new ArrayList<>();
    history
        .rowsByDay()
        .forEach((date, rows) -> days.add(Document.empty().with("date", date).with("value", rows)));
    Document request =
        Document.empty()
            .with("type", "import")
            .with("datastore", name.datastore())
            .with("container", name.name())
            .with("days", days);
    Operation operation =
        new Operations(context.api(), context.terminal()).run(request, timeout.start());
    context.terminal().print(new ImportReport(operation, name, history), options.format());
    boolean succeeded = operation.status() == Operation.Status.SUCCESS;
    return (succeeded ? ExitCode.FINE : ExitCode.COULD_NOT_TELL).code();
  }
}
