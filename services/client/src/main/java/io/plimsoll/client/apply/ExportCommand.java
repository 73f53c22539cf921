package io.plimsoll.client.apply;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.ClientJson;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.core.input.InvalidInputException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code plimsoll export}. */
@Command(
    name = "export",
    description = {
      "Print the containers, checks, templates, quiet periods and routes as YAML.",
      "Applying it changes nothing. AI Managed checks are left out."
    })
public final class ExportCommand implements Callable<Integer> {
  private final CommandContext context;

  @Mixin private TimeoutOption timeout = new TimeoutOption();
  @Mixin private CommonOptions options = new CommonOptions();

  public ExportCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    if (options.format() == OutputFormat.CSV) {
      throw new InvalidInputException(
          "--output", "cannot be csv here: export writes YAML, or json");
    }
    JsonObject answer =
        context.api().sendOnce(ApiRequest.get("/api/export"), timeout.start()).document();
    context
        .terminal()
        .printLines(
            options.format() == OutputFormat.JSON
                ? List.of(ClientJson.indented(answer.child("declarations")))
                : answer.required("yaml").text().lines().toList());
    return ExitCode.OK.code();
  }
}
