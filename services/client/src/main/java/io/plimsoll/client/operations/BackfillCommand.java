package io.plimsoll.client.operations;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.json.JsonObject;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code plimsoll backfill}. */
@Command(
    name = "backfill",
    description = {
      "Rebuild past daily row counts from the time_column, so that learned checks assert at once.",
      "A datastore stands for each of its containers that has such a column."
    })
public final class BackfillCommand implements Callable<Integer> {
  private final CommandContext context;

  @Parameters(paramLabel = "DATASTORE[/CONTAINER]", description = "Whose history to rebuild.")
  private String target = "";

  @Mixin private TimeoutOption timeout = new TimeoutOption();
  @Mixin private CommonOptions options = new CommonOptions();

  public BackfillCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    JsonObject request = OperationRunner.request("backfill", ContainerScope.parse(target));
    return new OperationRunner(context, timeout.start())
        .runAndPrint(request, BackfillReport::new, options.format());
  }
}
