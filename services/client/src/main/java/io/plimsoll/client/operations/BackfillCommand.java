package io.plimsoll.client.operations;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.json.JsonObject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code plimsoll backfill}. */
@Command(
    name = "backfill",
    description = {
      "Rebuild past daily row counts from a time column, so that learned checks assert at once.",
      "A datastore stands for each of its containers that has an auto check or a time_column."
    })
public final class BackfillCommand extends ClientCommand {
  @Parameters(paramLabel = "DATASTORE[/CONTAINER]", description = "Whose history to rebuild.")
  private String target = "";

  @Mixin private TimeoutOption timeout = new TimeoutOption();

  @Override
  public Integer call() {
    JsonObject request = OperationRunner.request("backfill", ContainerScope.parse(target));
    return new OperationRunner(context(), timeout.start())
        .runAndPrint(request, BackfillReport::new, format);
  }
}
