package io.plimsoll.client.operations;

import io.plimsoll.client.command.Context;
import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.Scope;
import io.plimsoll.client.http.Api;
import io.plimsoll.client.http.Deadline;
import io.plimsoll.client.http.Pages;
import io.plimsoll.client.http.Request;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.client.json.Document;
import io.plimsoll.client.output.Format;
import io.plimsoll.client.output.Report;
import io.plimsoll.client.output.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Runs one operation: starts it, waits for its end and has it reported. */
final class Operations {
  /** The server holds a poll until the operation ends, so this is how often progress is seen. */
  private static final int POLL_SECONDS = 1;

  private static final Duration TIME_FOR_RESULTS = Duration.ofSeconds(30);

  private final Api api;
  private final Terminal terminal;
  private final Deadline deadline;

  Operations(Context context, Deadline deadline) {
    this.api = context.api();
    this.terminal = context.terminal();
    this.deadline = deadline;
  }

  static Document request(String type, Scope scope) {
    return Document.empty()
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
  int run(Document request, Function<Operation, ExitCode> report) {
    try (AbortHook hook = AbortHook.install(api, terminal)) {
      // The POST cannot be repeated, so it does not wait: once the id is known, a restart is
      // harmless.
      Operation operation = await(send(Request.post("/api/operations", request)), hook);
      explain(operation);
      try {
        return operation.exitCode().and(report.apply(operation)).code();
      } catch (ServerException e) {
        terminal.error("Cannot fetch the results. " + e.getMessage());
        return operation.exitCode().and(ExitCode.COULD_NOT_TELL).code();
      }
    }
  }

  /** Runs an operation whose result is its steps, and prints them. */
  int runAndPrint(Document request, Function<Steps, Report> report, Format format) {
    return run(
        request,
        operation -> {
          terminal.print(report.apply(new Steps(operation, list(operation, "steps"))), format);
          return ExitCode.FINE;
        });
  }

  /** Every page of the operation's {@code verdicts} or {@code steps}. */
  List<Document> list(Operation operation, String name) {
    // One that ended just in time deserves its results; one that did not gets a single try.
    Deadline allowed =
        operation.status() == Operation.Status.RUNNING
            ? deadline
            : deadline.orAtLeast(TIME_FOR_RESULTS);
    return Pages.readAll(
        Request.get(operation.path() + "/" + name), page -> api.send(page, allowed));
  }

  private Operation await(Operation started, AbortHook hook) {
    Operation operation = started;
    ProgressBar bar = new ProgressBar();
    try {
      while (operation.status() == Operation.Status.RUNNING) {
        hook.waitingFor(operation);
        if (deadline.hasPassed()) {
          throw new ServerException(
              "Timed out after %s. The %s has done %s and goes on."
                  .formatted(deadline, operation.type(), operation.progress()));
        }
        terminal.showProgress(bar.next(operation));
        operation = send(Request.get(operation.path()).with("wait", POLL_SECONDS));
        if (operation.status() == Operation.Status.RUNNING) {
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

  private Operation send(Request request) {
    return Operation.from(api.send(request, deadline).document());
  }

  private void explain(Operation operation) {
    Document document = operation.document();
    document.texts("warnings").forEach(terminal::warning);
    if (operation.status() == Operation.Status.FAILURE) {
      terminal.error("The %s failed: %s".formatted(operation.type(), document.text("error")));
    } else if (operation.status() == Operation.Status.ABORTED) {
      terminal.error(
          "The %s was aborted with %s done.".formatted(operation.type(), operation.progress()));
    }
  }
}
