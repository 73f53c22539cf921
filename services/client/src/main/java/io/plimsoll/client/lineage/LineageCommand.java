package io.plimsoll.client.lineage;

import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.http.PagedList;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.Report;
import io.plimsoll.core.containers.ContainerName;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code plimsoll lineage}. */
@Command(
    name = "lineage",
    description = {
      "Show what lies upstream and downstream of a container.",
      "Without one, list the OpenLineage outputs that map to no datastore."
    })
public final class LineageCommand implements Callable<Integer> {
  private final CommandContext context;

  @Parameters(arity = "0..1", paramLabel = "DATASTORE/CONTAINER", description = "Whose lineage.")
  private @Nullable String container;

  @Mixin private CommonOptions options = new CommonOptions();

  public LineageCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Report report = container == null ? unmapped() : relatives(Arguments.container(container));
    context.terminal().print(report, options.format());
    if (report.rows().isEmpty() && options.format() == OutputFormat.TABLE) {
      context
          .terminal()
          .note(
              container == null
                  ? "No OpenLineage output of the last week went unmapped."
                  : "No OpenLineage event has linked " + container + " to another container.");
    }
    return ExitCode.OK.code();
  }

  private Report unmapped() {
    return new UnmappedReport(
        PagedList.readAll(ApiRequest.get("/api/lineage/unmapped"), context.api()::sendOnce));
  }

  private Report relatives(ContainerName name) {
    ApiRequest request =
        ApiRequest.get("/api/lineage")
            .with("datastore", name.datastore())
            .with("container", name.name());
    return new RelativesReport(context.api().sendOnce(request).document());
  }
}
