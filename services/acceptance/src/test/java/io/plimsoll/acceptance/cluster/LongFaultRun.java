package io.plimsoll.acceptance.cluster;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * The long fault run, which {@code .ci/faults} starts. It prints the figures of {@code
 * docs/operations/faults.md}.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LongFaultRun {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int LOADS = 100_000;
  private static final int MOST_WAITING = 50_000;

  @AutoClose private static Deployment deployment;

  @BeforeAll
  static void start() {
    deployment = new Deployment();
    deployment.start();
  }

  @Test
  @Order(1)
  void everyLoadHasOneVerdictThroughEveryFault() {
    List<Fault> faults = new ArrayList<>();
    Deployment.ROLES.forEach(role -> faults.addAll(nCopies(3, Fault.kill(role))));
    faults.addAll(nCopies(4, Fault.KILL_EVERY_ROLE));
    faults.addAll(nCopies(4, Fault.KILL_BROKER));
    faults.addAll(
        List.of(
            Fault.LOST_NODE,
            Fault.FREEZE,
            Fault.LOST_STATE,
            Fault.REBALANCE,
            Fault.DATABASE_DOWN,
            Fault.REGISTRY_DOWN,
            Fault.DESTINATION_DOWN,
            Fault.REPLAY,
            Fault.CLOCK_JUMP));
    Collections.shuffle(faults, new Random(SEED));
    Map<String, List<Long>> slowest = new TreeMap<>();

    try (FaultRun run = new FaultRun(deployment, SEED, FaultRun.mixed(deployment))) {
      for (Fault fault : faults) {
        fault.strike(run, LOADS / faults.size() + 1);
        long seconds = run.slowestVerdict().plusMillis(500).toSeconds();
        slowest.computeIfAbsent(fault.name(), it -> new ArrayList<>()).add(seconds);
        System.out.printf(
            "%,d loads, %d kills. %s: %d s%n", run.loads(), run.kills(), fault.name(), seconds);
        assertThat(run.checker().differencesOnKafka())
            .as("after %s, with seed %d", fault.name(), SEED)
            .isEmpty();
      }
      run.checker().assertAllAgree();

      assertThat(run.kills()).isGreaterThanOrEqualTo(50);
      System.out.printf("%n| Fault | Slowest verdict, each time |%n| --- | --- |%n");
      slowest.forEach(
          (name, all) ->
              System.out.printf(
                  "| %s | %s s |%n",
                  name, all.stream().sorted().map(String::valueOf).collect(joining(", "))));
    }
  }

  @Test
  @Order(2)
  void aBurstOnManyContainersIsJudgedExactly() {
    judgeBurst(
        "500 containers",
        LOADS,
        Stream.generate(() -> SeededContainer.pushed(SeededContainer.Way.JSON))
            .limit(500)
            .toList());
  }

  @Test
  @Order(3)
  void aBurstOnOneTableIsJudgedExactly() {
    judgeBurst(
        "one table",
        10_000,
        List.of(SeededContainer.table(deployment.warehouse, SeededContainer.Way.JSON)));
  }

  @Test
  @Order(4)
  void loadsPastTheMostThatMayWaitAreErrorsAndTheRestAreJudged() {
    try (HungTables hung = new HungTables(deployment.troubled);
        Pipelines pipelines = new Pipelines(deployment);
        PublishedRecords published = new PublishedRecords(deployment.kafka())) {
      SeededContainer table = new SeededContainer("hung", hung.create(), SeededContainer.Way.JSON);
      Random random = new Random(SEED);
      // The first is being read, and does not wait.
      List<SeededContainer.Load> loads =
          Stream.generate(() -> table.next(random)).limit(1 + MOST_WAITING + 1_000).toList();
      loads.stream().map(pipelines::report).toList().forEach(CompletableFuture::join);

      waitFor("the refusals")
          .atMost(FaultRun.BACKLOG)
          .until(() -> published.judged(table.last()).isPresent());
      assertThat(published.account(table).verdicts())
          .hasSize(1_000)
          .allMatch(it -> it.contains("50,000 loads already wait"));

      hung.release();
      waitFor("the rest")
          .atMost(FaultRun.BACKLOG)
          .until(() -> published.judged(loads.get(MOST_WAITING)).isPresent());
      assertThat(published.account(table).verdicts())
          .hasSameSizeAs(loads)
          .filteredOn(it -> it.contains("already wait"))
          .hasSize(1_000);
    }
  }

  /**
   * Without transactions, a kill does harm only if it parts one measurement's records, and one
   * broker gets all that a commit sends in one request. So these kills strike amid a backlog, and
   * between commits. It comes last, since it leaves the evaluators spoilt.
   */
  @Test
  @Order(5)
  void theCheckerFailsWhenExactlyOnceIsSwitchedOff() {
    Path launcher = AtLeastOnce.launcher();
    UnaryOperator<Workspace> spoil =
        pod -> pod.through(launcher).with("PLIMSOLL_COMMIT_INTERVAL", "1s");
    List<Replica> evaluators = deployment.replicas("evaluator");
    Replica.stopAll(evaluators);
    Replica spoilt = evaluators.get(0);
    spoilt.start(spoil);

    try (FaultRun run = new FaultRun(deployment, SEED, FaultRun.mixed(deployment))) {
      while (run.kills() < 20 && run.checker().differencesOnKafka().isEmpty()) {
        Replica.stopAll(List.of(spoilt));
        SeededContainer.Load early = run.burst(5_000).get(500);
        spoilt.start(spoil);
        waitFor("a verdict before the kill").until(() -> run.isJudged(early));
        run.kill(spoilt.program());
        spoilt.start(spoil);
        run.awaitVerdicts();
      }

      List<String> differences = run.checker().differencesOnKafka();
      assertThat(run.kills()).isPositive();
      assertThat(differences).isNotEmpty();
      System.out.printf(
          "Without exactly-once, %d kills made %d differences, such as: %s%n",
          run.kills(), differences.size(), differences.get(0));
    }
  }

  private static void judgeBurst(String where, int loads, List<SeededContainer> sources) {
    try (FaultRun run = new FaultRun(deployment, SEED, sources)) {
      run.burst(loads);
      run.awaitVerdicts();
      System.out.printf(
          "| %,d loads at once on %s | %d s |%n", loads, where, run.slowestVerdict().toSeconds());
      run.checker().assertAllAgree();
    }
  }
}
