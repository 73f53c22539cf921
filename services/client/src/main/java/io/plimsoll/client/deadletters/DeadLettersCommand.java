package io.plimsoll.client.deadletters;

import io.plimsoll.client.command.ListCommand;
import io.plimsoll.client.http.ApiRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code plimsoll dead-letters}. */
@Command(
    name = "dead-letters",
    description = "List the newest records that could not be used, and why.")
public final class DeadLettersCommand extends ListCommand {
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

  @Override
  public Integer call() {
    ApiRequest list =
        ApiRequest.get("/api/dead-letters").with("topic", topic).with("status", status);
    return printNewest(list, "dead letters", DeadLetterReport::new);
  }
}
