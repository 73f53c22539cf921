package io.plimsoll.client.anomalies;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.PagedList;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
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
  private final CommandContext context;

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

  public AnomaliesCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    AnomalyFilter filter = AnomalyFilter.parse(status, container);
    ApiClient api = context.api();
    if (follow) {
      new AnomalyFollower(api, filter, context.terminal(), options.format()).follow();
      return ExitCode.OK.code();
    }
    List<JsonObject> anomalies = PagedList.readAll(filter.list(), api::sendOnce);
    context.terminal().print(new AnomalyReport(anomalies), options.format());
    if (anomalies.isEmpty() && options.format() == OutputFormat.TABLE) {
      context.terminal().note("No " + filter.listedStatus() + " anomalies.");
    }
    return ExitCode.OK.code();
  }
}
