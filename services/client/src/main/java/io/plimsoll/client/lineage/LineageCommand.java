package io.plimsoll.client.lineage;

import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.http.PagedList;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.Report;
import io.plimsoll.core.containers.ContainerName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code plimsoll lineage}. */
@Command(
    name = "lineage",
    description = {
      "Show what lies upstream and downstream of a container.",
      "Without one, list the OpenLineage outputs that map to no datastore."
    })
public final class LineageCommand extends ClientCommand {
  @Parameters(arity = "0..1", paramLabel = "DATASTORE/CONTAINER", description = "Whose lineage.")
  private @Nullable String container;

  @Override
  public Integer call() {
    Report report = container == null ? unmapped() : relatives(Arguments.container(container));
    print(report);
    if (report.rows().isEmpty() && format == OutputFormat.TABLE) {
      terminal()
          .note(
              container == null
                  ? "No OpenLineage output of the last week went unmapped."
                  : "No OpenLineage event has linked " + container + " to another container.");
    }
    return ExitCode.OK.code();
  }

  private Report unmapped() {
    return new UnmappedReport(
        PagedList.readAll(ApiRequest.get("/api/lineage/unmapped"), api()::sendOnce));
  }

  private Report relatives(ContainerName name) {
    ApiRequest request =
        ApiRequest.get("/api/lineage")
            .with("datastore", name.datastore())
            .with("container", name.name());
    return new RelativesReport(api().sendOnce(request).document());
  }
}
