package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.page;
import static io.plimsoll.client.FakeServer.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Received;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs commands in a process of their own, which can be sent a signal. */
class SignalTest extends CommandFixture {
  private static final String POST = "POST /api/operations";
  private static final String POLL = "GET /api/operations/7";
  private static final String STEPS = "GET /api/operations/7/steps";
  private static final String ABORT = "POST /api/operations/7/abort";

  private Process process;

  @AfterEach
  void endTheProcess() {
    process.destroyForcibly();
  }

  private BufferedReader startSync(String timeout) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Root.class.getName(),
            "sync",
            "partner",
            "--timeout",
            timeout);
    builder.environment().putAll(variables);
    process = builder.redirectErrorStream(true).start();
    return process.inputReader(UTF_8);
  }

  private static void awaitLine(BufferedReader output, String start) {
    assertThat(output.lines().anyMatch(line -> line.startsWith(start))).as(start).isTrue();
  }

  @Test
  void aSignalWhileWaitingAbortsTheOperationAndPrintsWhatWasFound() throws IOException {
    server.on(POST, operation("sync", "running", 0, 0));
    server.on(POLL, problem(503, "Busy."));
    server.on(ABORT, operation("sync", "aborted", 5, 12));
    server.on(STEPS, page(0));
    BufferedReader output = startSync("1m");
    awaitLine(output, "Trying again");

    process.toHandle().destroy();
    awaitLine(output, "Interrupted. Aborting operation 7.");
    server.on(POLL, operation("sync", "aborted", 5, 12));

    assertThat(output.lines())
        .endsWith(
            "error: The sync was aborted with 5 of 12 done.",
            "partner: found 12 containers, 2 new so far");
    assertThat(server.received()).extracting(Received::route).containsOnlyOnce(ABORT);
  }

  @Test
  void aSignalAfterTheEndAbortsNothing() throws Exception {
    server.on(POST, operation("sync", "running", 0, 0));
    server.on(POLL, operation("sync", "success", 12, 12));
    server.on(STEPS, problem(503, "Busy."));
    awaitLine(startSync("1m"), "Trying again");

    process.toHandle().destroy();
    process.waitFor();

    assertThat(server.received()).extracting(Received::route).doesNotContain(ABORT);
  }

  @Test
  void exitingAfterATimeOutAbortsNothingAndAPipeGetsNoBar() throws Exception {
    server.on(POST, operation("sync", "running", 0, 0));
    server.on(POLL, operation("sync", "running", 0, 0));
    server.on(STEPS, page(0));

    assertThat(startSync("2s").lines())
        .anyMatch(line -> line.startsWith("error: Timed out"))
        .noneMatch(line -> line.contains("\033"));
    assertThat(process.waitFor()).isEqualTo(2);
    assertThat(server.received()).extracting(Received::route).doesNotContain(ABORT);
  }
}
