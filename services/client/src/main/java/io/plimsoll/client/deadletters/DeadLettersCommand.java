package io.plimsoll.client.deadletters;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.NewestItems;
import io.plimsoll.client.http.ApiRequest;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll dead-letters}. */
@Command(
    name = "dead-letters",
    description = "List the newest records that could not be used, and why.")
public final class DeadLettersCommand implements Callable<Integer> {
  private final CommandContext context;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "Only those that came from this topic.")
  private @Nullable String topic;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "waiting (the default) or resent.")
  private String status = "waiting";

  @Mixin private NewestItems newest = new NewestItems();

  public DeadLettersCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    ApiRequest list =
        ApiRequest.get("/api/dead-letters").with("topic", topic).with("status", status);
    newest.print(context, list, "dead letters", DeadLetterReport::new);
    return ExitCode.OK.code();
  }
}
