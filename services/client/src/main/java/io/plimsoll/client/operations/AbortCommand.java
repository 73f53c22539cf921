package io.plimsoll.client.operations;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code plimsoll abort}. */
@Command(
    name = "abort",
    description = {"Stop a running operation.", "What it has found or judged so far stays."})
public final class AbortCommand extends ClientCommand {
  @Parameters(paramLabel = "OPERATION_ID", description = "The id, which a time-out names.")
  private String target = "";

  @Override
  public Integer call() {
    if (!target.matches("\\d{1,18}")) {
      throw new InvalidInputException(
          "The operation's id", "must be a whole number, not " + Text.quoted(target));
    }
    RemoteOperation operation =
        RemoteOperation.from(
            api().sendOnce(RemoteOperation.abortRequest(Long.parseLong(target))).document());
    String line =
        "%s: aborted %s %s with %s done"
            .formatted(
                ContainerScope.of(operation.document()),
                operation.type(),
                operation.id(),
                operation.progress());
    print(new OperationReport(operation, List.of(line)));
    return ExitCode.OK.code();
  }
}
