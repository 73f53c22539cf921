package io.plimsoll.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.client.output.Terminal;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Everything that the commands take from their process, so that they can also run inside another.
 *
 * @param variables the environment variables
 * @param out takes the results
 * @param err takes everything else
 * @param clock gives a load's attempt and today's date; time-outs do not depend on it
 * @param interactive whether the writers lead to a terminal, where progress may be drawn
 */
public record ProcessEnvironment(
    Map<String, String> variables,
    PrintWriter out,
    PrintWriter err,
    Clock clock,
    BooleanSupplier interactive) {
  public ProcessEnvironment {
    variables = Map.copyOf(variables);
  }

  /** One with no terminal. */
  public ProcessEnvironment(
      Map<String, String> variables, PrintWriter out, PrintWriter err, Clock clock) {
    this(variables, out, err, clock, () -> false);
  }

  /** This process's own, writing UTF-8 whatever the locale. */
  public static ProcessEnvironment ofProcess() {
    return new ProcessEnvironment(
        System.getenv(),
        new PrintWriter(System.out, true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        Clock.systemUTC(),
        StandardStreams::areTerminals);
  }

  public Terminal terminal() {
    return new Terminal(out, err, interactive);
  }

  /** Leaves out the variables, which hold secrets. */
  @Override
  public String toString() {
    return "ProcessEnvironment[hidden]";
  }
}
