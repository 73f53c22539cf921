package io.plimsoll.client;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.http.ServerException;
import io.plimsoll.client.output.Terminal;
import io.plimsoll.core.input.InvalidInputException;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IExecutionStrategy;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command so that it fails with one line and exit code 2. Left alone, picocli gives 1. */
final class ErrorHandler implements IExecutionStrategy, IParameterExceptionHandler {
  private final Terminal terminal;

  ErrorHandler(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public int execute(ParseResult parsed) {
    try {
      return new RunLast().execute(parsed);
    } catch (ParameterException e) {
      return handleParseException(e, new String[0]);
    } catch (ExecutionException e) {
      return report(requireNonNullElse(e.getCause(), e));
    } catch (RuntimeException | Error e) {
      // An Error that ends the JVM, such as running out of memory, also exits with 1.
      return report(e);
    } finally {
      terminal.flush();
    }
  }

  @Override
  public int handleParseException(ParameterException fault, String[] arguments) {
    String guess =
        fault instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()
            ? " Did you mean " + unmatched.getSuggestions().get(0) + "?"
            : "";
    terminal.error(
        "%s.%s See '%s --help'."
            .formatted(
                fault.getMessage(),
                guess,
                fault.getCommandLine().getCommandSpec().qualifiedName()));
    return ExitCode.INCONCLUSIVE.code();
  }

  private int report(Throwable fault) {
    boolean expected = fault instanceof ServerException || fault instanceof InvalidInputException;
    terminal.error(expected ? String.valueOf(fault.getMessage()) : "Unexpected failure: " + fault);
    return ExitCode.INCONCLUSIVE.code();
  }
}
