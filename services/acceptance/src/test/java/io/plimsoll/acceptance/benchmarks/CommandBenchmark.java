package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;
import java.util.List;

/** What {@code plimsoll load} costs a pipeline, beyond starting Java at all. */
final class CommandBenchmark {
  private static final int WARM_UPS = 4;
  private static final int PAIRS = 15;
  private static final double TARGET_SECONDS = 0.5;
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private CommandBenchmark() {}

  static List<Result> run(WorkloadSize size) {
    try (Server server = Shared.laptop().serve()) {
      ContainerApi container = server.api().pushContainer();
      container.addCheck("{comparison: 'Absolute Value', min: 0}");
      Workspace shell = server.cli();
      PairedTimings pairs =
          PairedTimings.measure(
              WARM_UPS,
              size.of(PAIRS),
              pair ->
                  Processes.seconds(
                      () ->
                          shell.start(
                              "load",
                              container.fullName(),
                              "--id",
                              "run-" + pair,
                              "--total-rows",
                              "" + pair),
                      exit ->
                          assertThat(container.verdictOf("run-" + pair).number("row_count"))
                              .isEqualTo(pair)),
              pair ->
                  Processes.seconds(
                      () -> shell.start(JAVA, "-version"),
                      exit -> assertThat(exit.err()).contains("version")));
      return List.of(
          new BenchmarkResult(
              "`plimsoll load`, as a process",
              Result.text("`java -version`: %.2f s", pairs.medianFloor()),
              Result.text("%.2f s: **%.2f s more**", pairs.medianWork(), pairs.difference()),
              "under " + TARGET_SECONDS + " s more",
              pairs.difference() < TARGET_SECONDS));
    }
  }
}
