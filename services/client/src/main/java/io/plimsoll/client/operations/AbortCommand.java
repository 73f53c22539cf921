package io.plimsoll.client.operations;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code plimsoll abort}. */
@Command(
    name = "abort",
    description = {"Stop a running operation.", "What it has found or judged so far stays."})
public final class AbortCommand implements Callable<Integer> {
  private final CommandContext context;

  @Parameters(paramLabel = "OPERATION_ID", description = "The id, which a time-out names.")
  private String target = "";

  @Mixin private CommonOptions options = new CommonOptions();

  public AbortCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    if (!target.matches("\\d{1,18}")) {
      throw new InvalidInputException(
          "The operation's id", "must be a whole number, not " + Text.quoted(target));
    }
    RemoteOperation operation =
        RemoteOperation.from(
            context
                .api()
                .sendOnce(RemoteOperation.abortRequest(Long.parseLong(target)))
                .document());
    String line =
        "%s: aborted %s %s with %s done"
            .formatted(
                ContainerScope.of(operation.document()),
                operation.type(),
                operation.id(),
                operation.progress());
    context.terminal().print(new OperationReport(operation, List.of(line)), options.format());
    return ExitCode.OK.code();
  }
}
