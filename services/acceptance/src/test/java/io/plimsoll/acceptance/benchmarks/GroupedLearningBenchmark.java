package io.plimsoll.acceptance.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table gets twenty grouped learned checks on a history that nothing has learned yet, while a
 * neighbour with a learned check of its own goes on loading.
 */
final class GroupedLearningBenchmark {
  private static final int CHECKS = 20;
  private static final int GROUPS = 500;
  private static final int DAYS = 120;
  private static final int LATER_LOADS = 5;
  private static final int LOADS_AT_REST = 100;
  private static final int FAULTY_SHOP = 7;
  private static final Duration BETWEEN_LOADS = Duration.ofMillis(200);

  private final Server server;
  private final ContainerApi shops;
  private final ContainerApi neighbour;
  private final int groups;
  private int neighbourLoads;

  private GroupedLearningBenchmark(Server server, int groups) {
    this.server = server;
    this.groups = groups;
    write(1, false);
    this.shops = server.api().container("lake", "shops.csv");
    this.neighbour = server.api().pushContainer();
    neighbour.tryCheck("{}", "{rule: 'dynamicThreshold'}").ok();
  }

  static List<Result> run(WorkloadSize size) {
    try (Server server = Shared.laptop().serve()) {
      return new GroupedLearningBenchmark(server, Math.max(FAULTY_SHOP + 1, size.of(GROUPS)))
          .measure();
    }
  }

  private List<Result> measure() {
    apply("compare", ", baselines: [1d], comparison: Percentage Change, fail: {min: -1, max: 1}");
    IntStream.rangeClosed(1, DAYS).forEach(day -> load(day, false));
    Timings atRest = new Timings();
    IntStream.range(0, LOADS_AT_REST).forEach(load -> atRest.time(this::loadNeighbour));
    apply("dynamicThreshold", "");

    Timings later = new Timings();
    CompletableFuture<Double> work =
        CompletableFuture.supplyAsync(
            () -> {
              double first = PairedTimings.seconds(() -> verify(load(DAYS + 1, false), false));
              for (int load = 1; load <= LATER_LOADS; load++) {
                int day = DAYS + 1 + load;
                boolean faulty = load == LATER_LOADS;
                verify(later.time(() -> load(day, faulty)), faulty);
              }
              return first;
            },
            job -> new Thread(job).start());
    Timings beside = new Timings();
    while (!work.isDone()) {
      beside.time(this::loadNeighbour);
      LockSupport.parkNanos(BETWEEN_LOADS.toNanos());
    }
    return List.of(
        new BenchmarkResult(
            "A neighbour's learned verdict, while %d grouped checks (%d groups, %d days) are learned and judged"
                .formatted(CHECKS, groups, DAYS),
            Result.text("At rest: median %.0f ms", atRest.millisAt(50)),
            Result.text(
                "Median %.0f ms: **%.1f times**; slowest %.0f ms",
                beside.millisAt(50),
                beside.millisAt(50) / atRest.millisAt(50),
                beside.millisAt(100)),
            "slowest under 1 s",
            beside.millisAt(100) < 1000),
        Figure.of(
            "Those grouped checks: the first verdict, which waits for all the learning",
            work.join(),
            "s"),
        Figure.of(
            "Those grouped checks: each later one, sent at once, median",
            later.millisAt(50) / 1000,
            "s"),
        ProcessUsage.peak("Resident memory with those checks, peak", server.program()));
  }

  private void apply(String rule, String moreProperties) {
    String checks =
        IntStream.range(0, CHECKS)
            .mapToObj(
                column ->
                    "{name: %s-%d, rule: %1$s, fields: [m%2$d], properties: {metric: sum, group_by: [shop]%s}}"
                        .formatted(rule, column, moreProperties))
            .collect(joining(", "));
    String plain = "{name: rows, rule: dynamicThreshold}";
    server
        .api()
        .send(
            "POST",
            "/api/apply?prune=true&source=shops",
            "application/yaml",
            "containers: [{name: lake/shops.csv, checks: [%s, %s]}]".formatted(plain, checks))
        .ok();
  }

  private Json load(int day, boolean faulty) {
    write(day, faulty);
    Json event =
        shops.event().with("load_id", "day-" + day).with("business_date", Days.day(day).toString());
    return Stream.generate(() -> server.api().post("/api/loads?wait=60", event))
        .limit(10)
        .filter(answer -> answer.status() == 200)
        .findFirst()
        .orElseThrow()
        .expect(200);
  }

  /** The table is replaced each day, with a row for each shop. */
  private void write(int day, boolean faulty) {
    StringBuilder csv = new StringBuilder("shop");
    IntStream.range(0, CHECKS).forEach(column -> csv.append(",m").append(column));
    for (int shop = 0; shop < groups; shop++) {
      csv.append("\nshop-").append(shop);
      for (int column = 0; column < CHECKS; column++) {
        long usual = 10_000 + 100L * shop + (31L * day + 17L * shop + column) % 50;
        csv.append(',').append(faulty && shop == FAULTY_SHOP ? usual / 2 : usual);
      }
    }
    server.workspace().write("lake/shops.csv", csv.append('\n').toString());
  }

  private void verify(Json verdict, boolean faulty) {
    assertThat(verdict.list("results"))
        .hasSize(CHECKS + 1)
        .filteredOn(result -> !result.text("check").equals("rows"))
        .map(result -> result.texts("outcome", "breaches.judged", "breaches.count"))
        .containsOnly(
            List.of(faulty ? "failed" : "passed", Integer.toString(groups), faulty ? "1" : "0"));
  }

  /** It is loaded four times a day. */
  private Json loadNeighbour() {
    int load = neighbourLoads++;
    Instant time = Days.at(1, "00:00").plus(Duration.ofHours(6L * load));
    Json verdict = neighbour.load(neighbour.event(time, 10_000 + 50L * load));
    assertThat(verdict.text("outcome")).isIn("passed", "not_asserted");
    return verdict;
  }
}
