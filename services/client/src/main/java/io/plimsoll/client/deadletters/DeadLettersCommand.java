package io.plimsoll.client.deadletters;

import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.NewestItems;
import io.plimsoll.client.http.Request;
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
  private final Context context;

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

  public DeadLettersCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Request list = Request.get("/api/dead-letters").with("topic", topic).with("status", status);
    newest.print(context, list, "dead letters", LetterReport::new);
    return ExitCode.FINE.code();
  }
}
