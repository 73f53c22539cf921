package io.plimsoll.client.operations;

import io.plimsoll.client.command.CommandContext;
import io.plimsoll.client.command.ContainerScope;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ApiClient;
import io.plimsoll.client.http.ApiRequest;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.PagedList;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.client.json.JsonObject;
import io.plimsoll.client.output.OutputFormat;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Runs one operation: starts it, waits for its end and has it reported. */
final class OperationRunner {
  /** The server holds a poll until the operation ends, so this is how often progress is seen. */
  private static final int POLL_SECONDS = 1;

  private static final Duration TIME_FOR_RESULTS = Duration.ofSeconds(30);

  private final ApiClient api;
  private final Terminal terminal;
  private final Deadline deadline;

  OperationRunner(CommandContext context, Deadline deadline) {
    this.api = context.api();
    this.terminal = context.terminal();
    this.deadline = deadline;
  }

  static JsonObject request(String type, ContainerScope scope) {
    return JsonObject.empty()
        .with("type", type)
        .with("datastore", scope.datastore())
        .with("container", scope.container());
  }

  /**
   * Gives {@code report} the operation as last seen. Unless that is a success, the reason has been
   * shown as an error, and what it had found by then still counts.
   *
   * @return the more pressing of the operation's exit code and the report's
   * @throws ServerException if it was not started
   */
  int run(JsonObject request, Function<RemoteOperation, ExitCode> report) {
    try (AbortHook hook = AbortHook.install(api, terminal)) {
      // The POST cannot be repeated, so it does not wait: once the id is known, a restart is
      // harmless.
      RemoteOperation operation = await(send(ApiRequest.post("/api/operations", request)), hook);
      explain(operation);
      try {
        return operation.exitCode().and(report.apply(operation)).code();
      } catch (ServerException e) {
        terminal.error("Cannot fetch the results. " + e.getMessage());
        return operation.exitCode().and(ExitCode.INCONCLUSIVE).code();
      }
    }
  }

  /** Runs an operation whose result is its steps, and prints them. */
  int runAndPrint(
      JsonObject request, Function<OperationSteps, Report> report, OutputFormat format) {
    return run(
        request,
        operation -> {
          terminal.print(
              report.apply(new OperationSteps(operation, list(operation, "steps"))), format);
          return ExitCode.OK;
        });
  }

  /** Every page of the operation's {@code verdicts} or {@code steps}. */
  List<JsonObject> list(RemoteOperation operation, String name) {
    // One that ended just in time deserves its results; one that did not gets a single try.
    Deadline allowed =
        operation.status() == RemoteOperation.Status.RUNNING
            ? deadline
            : deadline.orAtLeast(TIME_FOR_RESULTS);
    return PagedList.readAll(
        ApiRequest.get(operation.path() + "/" + name), page -> api.send(page, allowed));
  }

  private RemoteOperation await(RemoteOperation started, AbortHook hook) {
    RemoteOperation operation = started;
    ProgressBar bar = new ProgressBar();
    try {
      while (operation.status() == RemoteOperation.Status.RUNNING) {
        hook.waitingFor(operation);
        if (deadline.hasPassed()) {
          throw new ServerException(
              "Timed out after %s. The %s has done %s and goes on."
                  .formatted(deadline, operation.type(), operation.progress()));
        }
        terminal.showProgress(bar.next(operation));
        operation = send(ApiRequest.get(operation.path()).with("wait", POLL_SECONDS));
        if (operation.status() == RemoteOperation.Status.RUNNING) {
          deadline.pauseBetweenPolls();
        }
      }
    } catch (ServerException e) {
      terminal.error(e.getMessage() + " " + operation.howToAbort());
    } finally {
      hook.waitingFor(null);
      terminal.wipeProgress();
    }
    return operation;
  }

  private RemoteOperation send(ApiRequest request) {
    return RemoteOperation.from(api.send(request, deadline).document());
  }

  private void explain(RemoteOperation operation) {
    JsonObject document = operation.document();
    document.texts("warnings").forEach(terminal::warning);
    if (operation.status() == RemoteOperation.Status.FAILURE) {
      terminal.error("The %s failed: %s".formatted(operation.type(), document.text("error")));
    } else if (operation.status() == RemoteOperation.Status.ABORTED) {
      terminal.error(
          "The %s was aborted with %s done.".formatted(operation.type(), operation.progress()));
    }
  }
}
