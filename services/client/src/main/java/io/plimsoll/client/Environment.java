package io.plimsoll.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.time.Clock;
import java.util.Map;

/**
 * Everything that the commands take from their process, so that they can also run inside another.
 *
 * @param variables the environment variables
 * @param out takes the results
 * @param err takes everything else
 * @param clock gives a load's attempt and today's date; time-outs do not depend on it
 */
public record Environment(
    Map<String, String> variables, PrintWriter out, PrintWriter err, Clock clock) {
  public Environment {
    variables = Map.copyOf(variables);
  }

  /** This process's own, writing UTF-8 whatever the locale. */
  public static Environment ofProcess() {
    return new Environment(
        System.getenv(),
        new PrintWriter(System.out, true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        Clock.systemUTC());
  }

  /** Leaves out the variables, which hold secrets. */
  @Override
  public String toString() {
    return "Environment";
  }
}
