package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Broker;
import io.plimsoll.schemas.events.Measurement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a load costs an evaluator that holds many containers' history, and one that holds a tenth.
 */
final class ScaleBenchmark {
  private static final int FEW = 10_000;
  private static final int TIMES = 10;
  private static final int DAYS = 120;
  private static final int WARM_UPS = 3;
  private static final int PAIRS = 7;
  private static final double TARGET = 1.3;
  private static final int TARGET_MEBIBYTES = 2048;
  private static final Tables TABLES = new Tables(DAYS);

  private ScaleBenchmark() {}

  static List<Result> run(WorkloadSize size) {
    int few = size.of(FEW);
    int many = few * TIMES;
    int loads = few;
    try (Broker broker = new Broker(Map.of()).start();
        StandaloneEvaluator small = new StandaloneEvaluator(broker, "few.");
        StandaloneEvaluator large = new StandaloneEvaluator(broker, "many.")) {
      copyHistory(small, few);
      copyHistory(large, many);
      small.start();
      double restore = PairedTimings.seconds(large::start);
      PairedTimings pairs =
          PairedTimings.measure(
              WARM_UPS,
              PAIRS,
              pair -> large.judge(burst(pair, loads, many)) / loads,
              pair -> small.judge(burst(pair, loads, few)) / loads);
      int sent = (WARM_UPS + PAIRS) * loads;
      CommittedRecords.verifyVerdicts(small.kafka(), TABLES, DAYS + sent);
      CommittedRecords.verifyVerdicts(large.kafka(), TABLES, DAYS + sent);
      double memory = ProcessUsage.peakMebibytes(large.program());
      return List.of(
          new BenchmarkResult(
              Result.text("%,d containers with %d days each", many, DAYS),
              Result.text("%,d containers: %.0f µs a load", few, pairs.medianFloor() * 1e6),
              Result.text(
                  "%.0f µs: **%.2f times**, in %,.0f MiB",
                  pairs.medianWork() * 1e6, pairs.ratio(), memory),
              "within " + TARGET + " times, and 2 GiB",
              pairs.ratio() <= TARGET && memory <= TARGET_MEBIBYTES),
          Figure.of("Restoring those containers from their changelogs", restore, "s"),
          Figure.of(
              "The evaluator's state on disk, for a container and day",
              large.stateBytes() / ((double) many * DAYS + sent),
              "bytes"));
    }
  }

  private static void copyHistory(StandaloneEvaluator evaluator, int containers) {
    evaluator.judge(IntStream.rangeClosed(1, DAYS).mapToObj(day -> TABLES.measurement(0, day)));
    evaluator.program().stop();
    CopiedHistory.write(evaluator.kafka(), evaluator.application(), containers);
  }

  /** Every container has its turn before any has the next, in an order that is not the keys'. */
  private static Stream<Measurement> burst(int number, int loads, int containers) {
    long prime = 1_000_003;
    return IntStream.range(number * loads, (number + 1) * loads)
        .mapToObj(
            load ->
                TABLES.measurement(
                    (int) (load * prime % containers), DAYS + 1 + load / containers));
  }
}
