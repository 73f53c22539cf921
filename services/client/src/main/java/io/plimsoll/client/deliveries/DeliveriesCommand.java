package io.plimsoll.client.deliveries;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.NewestItems;
import io.plimsoll.client.http.ApiRequest;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll deliveries}. */
@Command(
    name = "deliveries",
    description = "List the newest notifications, and whether they arrived.")
public final class DeliveriesCommand implements Callable<Integer> {
  private final CommandContext context;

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

  @Mixin private NewestItems newest = new NewestItems();

  public DeliveriesCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    ApiRequest list =
        ApiRequest.get("/api/deliveries").with("destination", destination).with("status", status);
    newest.print(context, list, "deliveries", DeliveryReport::new);
    return ExitCode.OK.code();
  }
}
