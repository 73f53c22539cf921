package io.plimsoll.client.deliveries;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.InvalidInputException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll notify}. */
@Command(
    name = "notify",
    description = "Send a test message to a destination, or a failed message again.")
public final class NotifyCommand implements Callable<Integer> {
  /** Long enough for an attempt that is under way to time out, and then this one. */
  private static final int WAIT_SECONDS = 50;

  private final CommandContext context;

  @Parameters(
      paramLabel = "DESTINATION",
      arity = "0..1",
      description = "A name below plimsoll.destinations.")
  private @Nullable String destination;

  @Option(
      names = "--resend",
      paramLabel = "ID",
      description = "In place of a test, the failed delivery with this id.")
  private @Nullable Long failed;

  @Mixin private CommonOptions options = new CommonOptions();

  public NotifyCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    if ((destination == null) == (failed == null)) {
      throw new InvalidInputException(
          "", "Name either a DESTINATION or, with --resend, a failed delivery.");
    }
    ApiClient api = context.api();
    ApiRequest request =
        ApiRequest.post(
            failed == null ? "/api/deliveries" : "/api/deliveries/" + failed + "/resend",
            JsonObject.empty().with("destination", destination));
    long id = api.sendOnce(request).document().required("id").whole();
    JsonObject delivery =
        api.sendOnce(ApiRequest.get("/api/deliveries/" + id).with("wait", WAIT_SECONDS)).document();
    context.terminal().print(new DeliveryReport(delivery, List.of(delivery)), options.format());
    String status = delivery.required("status").text();
    if (status.equals("queued")) {
      context
          .terminal()
          .note(
              "It has not been tried yet: the notifier is not running, or earlier messages are ahead of it.");
    }
    return (status.equals("delivered") ? ExitCode.OK : ExitCode.INCONCLUSIVE).code();
  }
}
