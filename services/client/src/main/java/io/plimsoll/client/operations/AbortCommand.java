package io.plimsoll.client.operations;

import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.Scope;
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
  private final Context context;

  @Parameters(paramLabel = "OPERATION_ID", description = "The id, which a time-out names.")
  private String target = "";

  @Mixin private CommonOptions options = new CommonOptions();

  public AbortCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    if (!target.matches("\\d{1,18}")) {
      throw new InvalidInputException(
          "The operation's id", "must be a whole number, not " + Text.quoted(target));
    }
    Operation operation =
        Operation.from(
            context.api().sendOnce(Operation.abortRequest(Long.parseLong(target))).document());
    String line =
        "%s: aborted %s %s with %s done"
            .formatted(
                Scope.of(operation.document()),
                operation.type(),
                operation.id(),
                operation.progress());
    context.terminal().print(new OperationReport(operation, List.of(line)), options.format());
    return ExitCode.FINE.code();
  }
}
