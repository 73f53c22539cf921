package io.plimsoll.client.anomalies;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.PagedList;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code plimsoll anomalies}. */
@Command(
    name = "anomalies",
    description = "List the open anomalies, or follow them as they change.")
public final class AnomaliesCommand extends ClientCommand {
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

  @Override
  public Integer call() {
    AnomalyFilter filter = AnomalyFilter.parse(status, container);
    ApiClient api = api();
    if (follow) {
      new AnomalyFollower(api, filter, terminal(), format).follow();
      return ExitCode.OK.code();
    }
    List<JsonObject> anomalies = PagedList.readAll(filter.list(), api::sendOnce);
    print(new AnomalyReport(anomalies));
    if (anomalies.isEmpty() && format == OutputFormat.TABLE) {
      terminal().note("No " + filter.listedStatus() + " anomalies.");
    }
    return ExitCode.OK.code();
  }
}
