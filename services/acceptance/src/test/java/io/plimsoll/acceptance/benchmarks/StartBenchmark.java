package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import java.util.List;

/** From launching {@code serve} to its line that says it is ready. */
final class StartBenchmark {
  private static final int ROUNDS = 3;
  private static final int LOADS = 20;
  private static final int TARGET_SECONDS = 20;

  private StartBenchmark() {}

  static List<Figure> run() {
    Timings first = new Timings();
    Timings afterStop = new Timings();
    Timings afterKill = new Timings();
    for (int round = 0; round < ROUNDS; round++) {
      Workspace workspace = Shared.laptop();
      use(first.time(workspace::serve)).stop();
      use(afterStop.time(workspace::serve)).kill();
      afterKill.time(workspace::serve).close();
    }
    return List.of(
        median("First start to ready", first),
        median("Restart to ready", afterStop),
        median("Restart to ready, after `kill -9`", afterKill));
  }

  private static Program use(Server server) {
    new PushedLoads(server.api()).send(LOADS);
    return server.program();
  }

  private static Figure median(String name, Timings timings) {
    return Figure.of(name, timings.millisAt(50) / 1000, "s").under(TARGET_SECONDS);
  }
}
