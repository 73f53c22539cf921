package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import java.util.List;
import java.util.stream.IntStream;

/** From sending a pushed load over HTTP to holding its verdict. */
final class VerdictBenchmark {
  private static final int LOADS = 300;
  private static final int TARGET_MILLIS = 500;

  private VerdictBenchmark() {}

  static List<Figure> run() {
    try (Server server = Shared.configure(Workspace.create()).serve()) {
      PushedLoads loads = new PushedLoads(server.api());
      Timings timings = new Timings();
      IntStream.range(0, LOADS).forEach(load -> timings.time(loads::next));
      return List.of(
          Figure.of("Pushed load to verdict, median", timings.millisAt(50), "ms")
              .under(TARGET_MILLIS),
          Figure.of("Pushed load to verdict, 99th percentile", timings.millisAt(99), "ms"),
          Figure.of("Pushed load to verdict, slowest", timings.millisAt(100), "ms"));
    }
  }
}
