package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.ok;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import io.plimsoll.client.FakeServer.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Command;

/** Runs commands in this process, against a fake server and an empty home. */
@Timeout(30)
abstract class CommandFixture {
  static final Instant NOW = Instant.parse("2026-04-20T06:00:00Z");

  final FakeServer server = new FakeServer();
  final Transcript out = new Transcript();
  final Transcript err = new Transcript();
  final Map<String, String> variables = new HashMap<>();
  @TempDir Path folder;

  @Command(name = "plimsoll")
  static final class Root {
    public static void main(String... arguments) {
      System.exit(
          Commands.commandLine(new Root(), ProcessEnvironment.ofProcess()).execute(arguments));
    }
  }

  @BeforeEach
  void pointAtTheFake() {
    variables.put("PLIMSOLL_HOME", folder.toString());
    variables.put("PLIMSOLL_URL", server.url().toString());
    variables.put("PLIMSOLL_TOKEN", "secret");
  }

  @AfterEach
  void stopTheFake() {
    server.close();
  }

  ProcessEnvironment environment() {
    return new ProcessEnvironment(
        variables, new PrintWriter(out), new PrintWriter(err), Clock.fixed(NOW, UTC));
  }

  /** Spaces divide the arguments. Files come after them. */
  int run(String arguments, Path... files) {
    return Commands.commandLine(new Root(), environment())
        .execute(
            Stream.concat(Stream.of(arguments.split(" ")), Stream.of(files).map(Path::toString))
                .toArray(String[]::new));
  }

  FutureTask<Integer> start(String arguments) {
    FutureTask<Integer> task = new FutureTask<>(() -> run(arguments));
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  static String json(String withBackticks) {
    return withBackticks.replace('`', '"');
  }

  /** Operation 7, of the datastore "partner". */
  static Reply operation(String type, String status, int done, int total) {
    return ok(
        "{`id`:7,`type`:`%s`,`datastore`:`partner`,`status`:`%s`,`done`:%s,`total`:%s,`added`:2}"
            .formatted(type, status, done, total));
  }

  /** A verdict with one check for each of the outcomes. */
  static String verdict(String container, String outcome, boolean blocked, String... outcomes) {
    return "{`datastore`:`partner`,`container`:`%s`,`outcome`:`%s`,`blocked`:%s,`results`:[%s]}"
        .formatted(
            container,
            outcome,
            blocked,
            Stream.of(outcomes).map(it -> "{`outcome`:`" + it + "`}").collect(joining(",")));
  }
}
