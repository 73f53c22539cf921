package io.plimsoll.client.deadletters;

import static java.util.Objects.requireNonNull;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code plimsoll dead-letters resend}. */
@Command(
    name = "resend",
    description = {
      "Put dead letters back on the topics that they came from, oldest first.",
      "One that is turned away again is listed again, under the same id."
    })
public final class ResendCommand extends ClientCommand {
  private static final int PER_REQUEST = 100;
  private static final int PER_PAGE = 1000;

  @Parameters(arity = "0..*", paramLabel = "ID", description = "The letters to resend.")
  private List<Long> ids = new ArrayList<>();

  @Option(names = "--all", description = "All that are waiting now.")
  private boolean all;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "With --all, only those that came from this topic.")
  private @Nullable String topic;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    if (!requireNonNull(spec).parent().commandLine().getParseResult().matchedOptions().isEmpty()) {
      throw new InvalidInputException("", "Put the options after the word resend.");
    }
    if (all != ids.isEmpty()) {
      throw new InvalidInputException("", "Give either the ids of dead letters, or --all.");
    }
    if (topic != null && !all) {
      throw new InvalidInputException("--topic", "needs --all");
    }
    ApiClient api = api();
    List<Long> chosen = List.copyOf(all ? waiting(api) : new TreeSet<>(ids));
    List<JsonObject> outcomes = new ArrayList<>();
    for (int from = 0; from < chosen.size(); from += PER_REQUEST) {
      terminal().showProgress("Resent " + from + " of " + chosen.size());
      JsonObject some =
          new JsonObject(
              Map.of("ids", chosen.subList(from, Math.min(chosen.size(), from + PER_REQUEST))));
      outcomes.addAll(
          api.sendOnce(ApiRequest.post("/api/dead-letters/resend", some))
              .document()
              .children("items"));
    }
    ResendReport report = new ResendReport(outcomes);
    print(report);
    terminal().note("Resent %d of %d.".formatted(report.count("resent"), outcomes.size()));
    return (report.count("refused") == 0 ? ExitCode.OK : ExitCode.INCONCLUSIVE).code();
  }

  /** All are chosen before any is sent, so one that comes straight back is not sent round again. */
  private Set<Long> waiting(ApiClient api) {
    ApiRequest list =
        ApiRequest.get("/api/dead-letters")
            .with("status", "waiting")
            .with("topic", topic)
            .with("size", PER_PAGE);
    Set<Long> found = new TreeSet<>();
    for (int page = 1; ; page++) {
      List<JsonObject> letters = api.sendOnce(list.with("page", page)).document().children("items");
      letters.forEach(letter -> found.add(letter.required("id").whole()));
      if (letters.size() < PER_PAGE) {
        return found;
      }
    }
  }
}
