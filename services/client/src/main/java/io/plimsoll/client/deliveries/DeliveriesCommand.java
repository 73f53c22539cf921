package io.plimsoll.client.deliveries;

import io.plimsoll.client.command.ListCommand;
import io.plimsoll.client.http.ApiRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code plimsoll deliveries}. */
@Command(
    name = "deliveries",
    description = "List the newest notifications, and whether they arrived.")
public final class DeliveriesCommand extends ListCommand {
  @Option(
      names = "--destination",
      paramLabel = "NAME",
      description = "Only those to this destination.")
  private @Nullable String destination;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "Only those that are queued, retrying, delivered or failed.")
  private @Nullable String status;

  @Override
  public Integer call() {
    ApiRequest list =
        ApiRequest.get("/api/deliveries").with("destination", destination).with("status", status);
    return printNewest(list, "deliveries", DeliveryReport::new);
  }
}
