package io.plimsoll.app;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.client.ProcessEnvironment;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;

/** What a command that needs no server printed, and how it ended. */
record Console(int code, String out, String err) {
  static final Instant NOW = Instant.parse("2026-04-20T06:00:00Z");

  static Console run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Main.commandLine(
                new ProcessEnvironment(
                    Map.of(), new PrintWriter(out), new PrintWriter(err), Clock.fixed(NOW, UTC)))
            .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Console(code, out.toString(), err.toString());
  }
}
