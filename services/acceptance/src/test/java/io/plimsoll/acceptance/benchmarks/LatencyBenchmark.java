package io.plimsoll.acceptance.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import java.util.List;
import java.util.stream.IntStream;

/**
 * From publishing a pushed load to consuming its verdict, through intake, the planner and the
 * evaluator, against three topologies that only copy.
 */
final class LatencyBenchmark {
  private static final int PER_SECOND = 100;
  private static final int CONTAINERS = 100;
  private static final int LOADS_IN_TURN = 500;
  private static final int WARM_UPS = 2;
  private static final int PAIRS = 5;
  private static final int LOADS_OVER_HTTP = 100;
  private static final double TARGET = 1.5;
  private static final Tables TABLES = new Tables(0);

  private LatencyBenchmark() {}

  static List<Result> run(WorkloadSize size) {
    BenchmarkResult partitioned;
    try (Server server = Shared.laptop().with("PLIMSOLL_PARTITIONS", "3").serve()) {
      partitioned = againstChain("The same, with `partitions: 3`", server, size);
    }
    try (Server server = Shared.laptop().serve()) {
      BenchmarkResult comparison =
          againstChain(
              "Pushed load to verdict, at " + PER_SECOND + " loads a second", server, size);
      PushedLoads loads = new PushedLoads(server.api());
      Timings overHttp = new Timings();
      IntStream.range(0, size.of(LOADS_OVER_HTTP)).forEach(load -> overHttp.time(loads::next));
      return List.of(
          comparison,
          partitioned,
          Figure.of(
                  "Pushed load to verdict over HTTP, one at a time, median",
                  overHttp.millisAt(50),
                  "ms")
              .under(500),
          ProcessUsage.peak("Resident memory after those loads, peak", server.program()));
    }
  }

  private static BenchmarkResult againstChain(String title, Server server, WorkloadSize size) {
    server.api().send("POST", "/api/apply", "application/yaml", Tables.checksOf(CONTAINERS)).ok();
    int loads = size.of(LOADS_IN_TURN);
    Kafka kafka = server.kafka();
    Timings verdicts = new Timings();
    Timings copies = new Timings();
    try (Program chain = Floor.start(server.program(), kafka, "hop-0", "hop-1", "hop-2", "hop-3");
        OpenLoop work = OpenLoop.ofLoads(kafka);
        OpenLoop floor =
            new OpenLoop(
                kafka,
                "hop-0",
                "hop-3",
                bytes -> Json.parse(new String(bytes, UTF_8)).text("load_id"))) {
      PairedTimings pairs =
          PairedTimings.measure(
              WARM_UPS,
              PAIRS,
              pair -> turn(work, pair, loads, verdicts),
              pair -> turn(floor, pair, loads, copies));
      CommittedRecords.verifyVerdicts(kafka, TABLES, (WARM_UPS + PAIRS) * loads);
      return new BenchmarkResult(
          title,
          Result.text(
              "A bare Kafka chain of three hops: median %.0f ms, 99th percentile %.0f ms",
              pairs.medianFloor(), copies.millisAt(99)),
          Result.text(
              "Median %.0f ms: **%.2f times**; 99th percentile %.0f ms",
              pairs.medianWork(), pairs.ratio(), verdicts.millisAt(99)),
          "median at most " + TARGET + " times; 99th percentile under 1 s",
          pairs.ratio() <= TARGET && verdicts.millisAt(99) < 1000);
    }
  }

  /** Gives the median in milliseconds. */
  private static double turn(OpenLoop loop, int pair, int loads, Timings counted) {
    List<Long> nanos =
        loop.send(
            IntStream.range(pair * loads, (pair + 1) * loads)
                .mapToObj(load -> TABLES.event(load % CONTAINERS, 1 + load / CONTAINERS))
                .toList(),
            PER_SECOND);
    if (pair >= WARM_UPS) {
      counted.addAll(nanos);
    }
    Timings own = new Timings();
    own.addAll(nanos);
    return own.millisAt(50);
  }
}
