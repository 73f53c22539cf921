package io.plimsoll.client;

import static io.plimsoll.client.FakeServer.page;
import static io.plimsoll.client.FakeServer.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.client.FakeServer.Reply;
import java.io.PrintWriter;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ProgressTest extends CommandFixture {
  private static final String POST = "POST /api/operations";
  private static final String POLL = "GET /api/operations/7";
  private static final String STEPS = "GET /api/operations/7/steps";
  private static final String WIPE = "\r\033[K";

  /** Both streams go to one transcript, as they go to one screen. */
  private String screenOfSync(Reply... polls) {
    server.on(POST, operation("sync", "running", 0, 0));
    server.on(POLL, polls);
    server.on(STEPS, page(0));
    PrintWriter screen = new PrintWriter(out);
    ProcessEnvironment terminal =
        new ProcessEnvironment(variables, screen, screen, environment().clock(), () -> true);
    Commands.commandLine(new Root(), terminal).execute("sync", "partner");
    return out.text().replaceAll("\\d+s", "Ns");
  }

  @Test
  void theBarIsIndeterminateUntilThereIsATotalAndIsWipedBeforeResults() {
    String screen =
        screenOfSync(
            operation("sync", "running", 0, 0),
            operation("sync", "running", 3, 12),
            operation("sync", "success", 12, 12));

    assertThat(screen.split(Pattern.quote(WIPE), -1))
        .containsExactly(
            "",
            "sync [<=>                 ] Ns",
            "sync [ <=>                ] Ns",
            "sync [#####               ] 3 of 12, Ns",
            "partner: found 12 containers, 2 new\n");
    assertThat(server.received().get(1).query()).isEqualTo("wait=1");
  }

  @Test
  void theBarIsWipedBeforeAMessage() {
    assertThat(screenOfSync(problem(503, "Busy."), operation("sync", "success", 12, 12)))
        .contains(WIPE + "Trying again.");
  }

  @Test
  void withoutATerminalThereIsNoBar() {
    server.on(POST, operation("sync", "running", 0, 0));
    server.on(POLL, operation("sync", "success", 12, 12));
    server.on(STEPS, page(0));

    assertThat(run("sync partner")).isZero();
    assertThat(err.text()).isEmpty();
  }
}
