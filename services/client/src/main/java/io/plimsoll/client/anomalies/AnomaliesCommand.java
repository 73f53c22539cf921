package io.plimsoll.client.anomalies;

import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.Api;
import io.plimsoll.client.http.Pages;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Format;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll anomalies}. */
@Command(
    name = "anomalies",
    description = "List the open anomalies, or follow them as they change.")
public final class AnomaliesCommand implements Callable<Integer> {
  private final Context context;

  @Option(
      names = {"-f", "--follow"},
      description = "After the list, print each event as it happens.")
  private boolean follow;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description =
          "open (the default), archived, Active, Acknowledged, Resolved, Invalid or Discarded.")
  private @Nullable String status;

  @Option(
      names = "--container",
      paramLabel = "DATASTORE[/CONTAINER]",
      description = "Only those of this datastore or container.")
  private @Nullable String container;

  @Mixin private CommonOptions options = new CommonOptions();

  public AnomaliesCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Selection selection = Selection.parse(status, container);
    Api api = context.api();
    if (follow) {
      new Follower(api, selection, context.terminal(), options.format()).follow();
      return ExitCode.FINE.code();
    }
    List<Document> anomalies = Pages.readAll(selection.list(), api::sendOnce);
    context.terminal().print(new AnomalyReport(anomalies), options.format());
    if (anomalies.isEmpty() && options.format() == Format.TABLE) {
      context.terminal().note("No " + selection.listedStatus() + " anomalies.");
    }
    return ExitCode.FINE.code();
  }
}
