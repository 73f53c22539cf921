package io.plimsoll.client.verdicts;

import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.command.Scope;
import io.plimsoll.client.json.Document;
import io.plimsoll.core.verdicts.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * The server's answer to a load, or to one container's scan.
 *
 * @param error why the container could not be read; empty if it could
 */
public record Verdict(
    Document document, Outcome outcome, boolean blocked, String error, List<Result> results) {
  /** How one check came out. */
  public record Result(Document document, Outcome outcome) {}

  public static Verdict from(Document document) {
    Outcome outcome = outcomeOf(document);
    boolean blocked = document.required("blocked").flag();
    List<Result> results =
        document.children("results").stream().map(it -> new Result(it, outcomeOf(it))).toList();
    String error = document.text("error");
    if (error.isEmpty() && outcome == Outcome.ERROR && results.isEmpty()) {
      error = "Nothing could be measured, and the server gave no reason.";
    }
    return new Verdict(document, outcome, blocked, error, results);
  }

  /** With {@code strict}, every check must have been judged, and there must be one. */
  public ExitCode exitCode(boolean strict) {
    if (blocked) {
      return ExitCode.BLOCKED;
    }
    return !error.isEmpty() || (strict && !isFullyJudged())
        ? ExitCode.COULD_NOT_TELL
        : ExitCode.FINE;
  }

  /** Why the exit code is "could not tell", for a log that shows only standard error. */
  public Optional<String> doubt(boolean strict) {
    if (exitCode(strict) != ExitCode.COULD_NOT_TELL) {
      return Optional.empty();
    }
    return Optional.of(
        Scope.of(document)
            + (error.isEmpty()
                ? " was not fully judged, which --strict requires."
                : " could not be read: " + error));
  }

  private boolean isFullyJudged() {
    return outcome.isJudged() && results.stream().allMatch(result -> result.outcome().isJudged());
  }

  private static Outcome outcomeOf(Document document) {
    return document.required("outcome").choice(Outcome.class);
  }
}
