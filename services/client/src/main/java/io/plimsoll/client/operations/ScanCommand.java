package io.plimsoll.client.operations;

import io.plimsoll.client.command.Arguments;
import io.plimsoll.client.command.CommonOptions;
import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.Scope;
import io.plimsoll.client.command.TimeoutOption;
import io.plimsoll.client.http.Api;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.Pages;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Terminal;
import io.plimsoll.client.verdicts.Verdict;
import io.plimsoll.client.verdicts.VerdictReport;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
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
public final class ScanCommand implements Callable<Integer> {
  private static final Duration TIME_FOR_VERDICTS = Duration.ofSeconds(30);

  private final Context context;

  @Parameters(paramLabel = "DATASTORE[/CONTAINER]", description = "What to scan.")
  private String target = "";

  @Option(
      names = "--business-date",
      paramLabel = "DATE",
      description = "The day that the data is about, such as 2026-03-03.")
  private @Nullable String businessDate;

  @Option(
      names = "--strict",
      description = "Exit with 2 if a check was not asserted or had an error.")
  private boolean strict;

  @Mixin private TimeoutOption timeout = new TimeoutOption();
  @Mixin private CommonOptions options = new CommonOptions();

  public ScanCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() {
    Scope scope = Scope.parse(target);
    Document request =
        Document.empty()
            .with("type", "scan")
            .with("datastore", scope.datastore())
            .with("container", scope.container())
            .with("business_date", Arguments.date("--business-date", businessDate));
    Deadline deadline = timeout.start();
    Api api = context.api();
    Operation scan = new Operations(api, context.terminal()).run(request, deadline);
    ExitCode known = scan.blocked() ? ExitCode.BLOCKED : ExitCode.FINE;
    try {
      return known.and(report(scope, scan, verdicts(api, scan, deadline))).code();
    } catch (ServerException e) {
      context.terminal().error("Cannot fetch the verdicts. " + e.getMessage());
      return known.and(ExitCode.COULD_NOT_TELL).code();
    }
  }

  private static List<Document> verdicts(Api api, Operation scan, Deadline deadline) {
    Request list = Request.get(scan.path() + "/verdicts");
    // A scan that ended just in time deserves its verdicts; one that did not gets a single try.
    Deadline allowed =
        scan.status() == Operation.Status.RUNNING
            ? deadline
            : deadline.orAtLeast(TIME_FOR_VERDICTS);
    return Pages.readAll(list, page -> api.send(page, allowed));
  }

  private ExitCode report(Scope scope, Operation scan, List<Document> documents) {
    Terminal terminal = context.terminal();
    List<Verdict> verdicts = documents.stream().map(Verdict::from).toList();
    terminal.print(
        new VerdictReport(scan.document().with("verdicts", documents), verdicts), options.format());
    boolean succeeded = scan.status() == Operation.Status.SUCCESS;
    if (succeeded && verdicts.isEmpty()) {
      terminal.warning("Nothing was scanned: no container of " + scope + " has an Active check.");
      return strict ? ExitCode.COULD_NOT_TELL : ExitCode.FINE;
    }
    ExitCode exit = succeeded ? ExitCode.FINE : ExitCode.COULD_NOT_TELL;
    for (Verdict verdict : verdicts) {
      verdict.doubt(strict).ifPresent(terminal::error);
      exit = exit.and(verdict.exitCode(strict));
    }
    return exit;
  }
}
