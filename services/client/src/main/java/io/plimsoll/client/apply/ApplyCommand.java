package io.plimsoll.client.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.files.TextFile;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.InvalidInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll apply}. */
@Command(
    name = "apply",
    description = {
      "Create or update the containers and checks that YAML files describe.",
      "All of the files are applied, or none. Applying them again changes nothing."
    })
public final class ApplyCommand extends ClientCommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Checks as code.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
  private boolean dryRun;

  @Option(
      names = "--backtest",
      paramLabel = "DAYS",
      description =
          "A dry run that also counts the alerts of the past DAYS, such as 90d, before and after.")
  private @Nullable String backtest;

  @Option(
      names = "--source",
      paramLabel = "NAME",
      description = "Who owns what is applied, such as a repository.")
  private @Nullable String source;

  @Option(
      names = "--prune",
      description = "Archive what this source applied earlier and these files no longer declare.")
  private boolean prune;

  @Mixin private TimeoutOption timeout = new TimeoutOption();

  @Override
  public Integer call() {
    if (prune && source == null) {
      throw new InvalidInputException(
          "--prune", "needs --source NAME, since it removes only what the same source applied");
    }
    JsonObject answer = send(bundle());
    answer.required("changes");
    answer.texts("warnings").forEach(terminal()::warning);
    print(new ChangeReport(answer, dryRun || backtest != null));
    return ExitCode.OK.code();
  }

  private YamlBundle bundle() {
    YamlBundle bundle = new YamlBundle();
    for (Path file : new LinkedHashSet<>(files)) {
      if (!bundle.add(file.toString(), TextFile.read(file))) {
        if (prune) {
          throw new InvalidInputException(
              "",
              file
                  + " is empty, and --prune would remove all that it declared. If you mean that, leave the file out.");
        }
        terminal().warning(file + " is empty.");
      }
    }
    if (bundle.isEmpty()) {
      throw new InvalidInputException("", "There is nothing to apply.");
    }
    if (bundle.body().getBytes(UTF_8).length > TextFile.MAX_BYTES) {
      throw new InvalidInputException("", "Together the files are over the limit of 16 MiB.");
    }
    return bundle;
  }

  private JsonObject send(YamlBundle bundle) {
    ApiRequest request =
        ApiRequest.postYaml("/api/apply", bundle.body())
            .with("dry_run", dryRun ? "true" : null)
            .with("source", source == null ? null : Arguments.name("--source", source))
            .with("prune", prune ? "true" : null)
            .with(
                "backtest",
                backtest == null
                    ? null
                    : Durations.days(new DocumentValue("--backtest", backtest)) + "d");
    try {
      return api().sendOnce(request, timeout.start()).document();
    } catch (ServerException e) {
      if (e.line().isEmpty()) {
        throw e;
      }
      throw new ServerException(bundle.locate(e.line().getAsInt()) + ": " + e.getMessage());
    }
  }
}
