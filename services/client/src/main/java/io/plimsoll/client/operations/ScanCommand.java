package io.plimsoll.client.operations;

import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.ClientCommand;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.verdicts.VerdictReport;
import io.plimsoll.client.verdicts.VerdictResponse;
import io.plimsoll.core.checks.Category;
import io.plimsoll.core.input.Labelled;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll scan}. */
@Command(
    name = "scan",
    description = {
      "Measure now, run the checks and wait for the verdicts.",
      "A datastore stands for each of its containers that has an Active check."
    })
public final class ScanCommand extends ClientCommand {
  @Parameters(paramLabel = "DATASTORE[/CONTAINER]", description = "What to scan.")
  private String target = "";

  @Option(
      names = "--business-date",
      paramLabel = "DATE",
      description = "The day that the data is about, such as 2026-03-03.")
  private @Nullable String businessDate;

  @Option(
      names = "--category",
      paramLabel = "CATEGORY",
      description = "Run only metadata or data_integrity checks. May be repeated.")
  private List<String> categories = new ArrayList<>();

  @Option(
      names = "--strict",
      description = "Exit with 2 if a check was not asserted or had an error.")
  private boolean strict;

  @Mixin private TimeoutOption timeout = new TimeoutOption();

  @Override
  public Integer call() {
    ContainerScope scope = ContainerScope.parse(target);
    List<String> labels =
        categories.stream()
            .map(text -> Labelled.parse("--category", text, Category.class).label())
            .distinct()
            .toList();
    JsonObject request =
        OperationRunner.request("scan", scope)
            .with("business_date", Arguments.date("--business-date", businessDate))
            .with("categories", labels.isEmpty() ? null : labels);
    OperationRunner operations = new OperationRunner(context(), timeout.start());
    return operations.run(request, scan -> report(scope, scan, operations.list(scan, "verdicts")));
  }

  private ExitCode report(ContainerScope scope, RemoteOperation scan, List<JsonObject> documents) {
    List<VerdictResponse> verdicts = documents.stream().map(VerdictResponse::from).toList();
    print(new VerdictReport(scan.document().with("verdicts", documents), verdicts));
    if (scan.status() == RemoteOperation.Status.SUCCESS && verdicts.isEmpty()) {
      terminal()
          .warning(
              "Nothing was scanned: no container of %s has an Active check%s."
                  .formatted(
                      scope, categories.isEmpty() ? "" : " in " + String.join(" or ", categories)));
      return strict ? ExitCode.INCONCLUSIVE : ExitCode.OK;
    }
    ExitCode exit = ExitCode.OK;
    for (VerdictResponse verdict : verdicts) {
      verdict.whyInconclusive(strict).ifPresent(terminal()::error);
      exit = exit.and(verdict.exitCode(strict));
    }
    return exit;
  }
}
