package io.plimsoll.client.deadletters;

import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Format;
import io.plimsoll.core.input.Value;
import java.util.List;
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

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many to list, up to 1000. Default: 50.")
  private int limit = 50;

  @Mixin private CommonOptions options = new CommonOptions();

  public DeadLettersCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Request list =
        Request.get("/api/dead-letters")
            .with("topic", topic)
            .with("status", status)
            .with("size", new Value("--limit", limit).whole(1, 1000));
    Document page = context.api().sendOnce(list).document();
    List<Document> letters = page.children("items");
    context.terminal().print(new LetterReport(page, letters), options.format());
    long total = page.required("total").whole();
    if (total > letters.size()) {
      context.terminal().note("These are the newest " + letters.size() + " of " + total + ".");
    } else if (total == 0 && options.format() == Format.TABLE) {
      context.terminal().note("No dead letters.");
    }
    return ExitCode.FINE.code();
  }
}
