package io.plimsoll.client.operations;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.json.JsonObject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code plimsoll profile}. */
@Command(
    name = "profile",
    description = {
      "Count the rows and work out each column's statistics.",
      "A datastore stands for each of its registered containers."
    })
public final class ProfileCommand extends ClientCommand {
  @Parameters(paramLabel = "DATASTORE[/CONTAINER]", description = "What to profile.")
  private String target = "";

  @Mixin private TimeoutOption timeout = new TimeoutOption();

  @Override
  public Integer call() {
    JsonObject request = OperationRunner.request("profile", ContainerScope.parse(target));
    return new OperationRunner(context(), timeout.start())
        .runAndPrint(request, ProfileReport::new, format);
  }
}
