package io.plimsoll.client.apply;

import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.core.input.InvalidInputException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code plimsoll export}. */
@Command(
    name = "export",
    description = {
      "Print the containers, checks, templates, quiet periods and routes as YAML.",
      "Applying it changes nothing. AI Managed checks are left out."
    })
public final class ExportCommand extends ClientCommand {
  @Mixin private TimeoutOption timeout = new TimeoutOption();

  @Override
  public Integer call() {
    if (format == OutputFormat.CSV) {
      throw new InvalidInputException(
          "--output", "cannot be csv here: export writes YAML, or json");
    }
    JsonObject answer = api().sendOnce(ApiRequest.get("/api/export"), timeout.start()).document();
    terminal()
        .printLines(
            format == OutputFormat.JSON
                ? List.of(answer.child("declarations").indented())
                : answer.required("yaml").text().lines().toList());
    return ExitCode.OK.code();
  }
}
