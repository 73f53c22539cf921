package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Waiting;
import java.time.Duration;
import java.util.List;

/** What a server takes of a core while nothing happens. */
final class IdleBenchmark {
  private static final Duration SETTLING = Duration.ofSeconds(30);
  private static final int SECONDS = 120;
  private static final int TARGET_PERCENT = 3;

  private IdleBenchmark() {}

  static List<Result> run(WorkloadSize size) {
    try (Server server = Shared.laptop().serve()) {
      // A task that has read nothing has no offsets to commit, and would be too cheap.
      new PushedLoads(server.api()).send(40);
      Waiting.pause(SETTLING);
      int seconds = size.of(SECONDS);
      double before = ProcessUsage.processorSeconds(server.program());
      Waiting.pause(Duration.ofSeconds(seconds));
      double used = ProcessUsage.processorSeconds(server.program()) - before;
      return List.of(
          Figure.of("An idle server's share of a core", 100 * used / seconds, "%")
              .under(TARGET_PERCENT));
    }
  }
}
