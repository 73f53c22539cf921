package io.plimsoll.client.operations;

import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.Scope;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.json.Document;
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
  private final Context context;

  @Parameters(paramLabel = "DATASTORE[/CONTAINER]", description = "Whose history to rebuild.")
  private String target = "";

  @Mixin private TimeoutOption timeout = new TimeoutOption();
  @Mixin private CommonOptions options = new CommonOptions();

  public BackfillCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Document request = Operations.request("backfill", Scope.parse(target));
    return new Operations(context, timeout.start())
        .runAndPrint(request, BackfillReport::new, options.format());
  }
}
