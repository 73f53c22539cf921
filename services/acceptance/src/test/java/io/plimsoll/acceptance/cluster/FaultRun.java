package io.plimsoll.acceptance.cluster;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;

import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A seeded stream of loads on containers of its own, for {@link Fault}s to strike amid. */
final class FaultRun implements AutoCloseable {
  /** How long a great many loads may take. */
  static final Duration BACKLOG = Duration.ofMinutes(10);

  private static final Duration BETWEEN_LOADS = Duration.ofMillis(4);

  final Deployment deployment;
  final Pipelines pipelines;
  final Random random;
  private final List<Source> sources;
  private final PublishedRecords published;
  private final Map<Source.Load, Long> reportedNanos = new ConcurrentHashMap<>();
  private CompletableFuture<Void> reported = CompletableFuture.completedFuture(null);
  private int kills;

  /**
   * Defines the containers. A first load over HTTP makes sure that each one's checks have arrived.
   */
  FaultRun(Deployment deployment, long seed, List<Source> sources) {
    this.deployment = deployment;
    this.random = new Random(seed);
    this.sources = sources;
    this.pipelines = new Pipelines(deployment);
    this.published = new PublishedRecords(deployment.kafka());
    String checks =
        Json.of("{}")
            .with("containers", sources.stream().map(it -> it.definition().node()).toList())
            .toString();
    deployment.api().send("POST", "/api/apply", "application/yaml", checks).ok();
    sources.forEach(source -> pipelines.post(source.next(random)));
    awaitVerdicts();
  }

  /** Containers that report in every way, two of them tables. */
  static List<Source> mixed(Deployment deployment) {
    return Stream.of(
            Stream.generate(() -> Source.pushed(Source.Way.JSON)).limit(12),
            Stream.generate(() -> Source.pushed(Source.Way.AVRO)).limit(8),
            Stream.generate(() -> Source.pushed(Source.Way.HTTP)).limit(2),
            Stream.of(Source.Way.JSON, Source.Way.HTTP)
                .map(way -> Source.table(deployment.warehouse, way)))
        .flatMap(it -> it)
        .toList();
  }

  /** Starts a steady stream of loads, and returns once a load in its first half has been judged. */
  void amid(int count) {
    List<Source.Load> loads = stream(count);
    Source.Load mark = loads.get(random.nextInt(count / 10, count / 2));
    waitFor("a verdict before the fault").until(() -> isJudged(mark));
  }

  /** Starts a steady stream of loads, and returns at once. */
  List<Source.Load> stream(int count) {
    return report(count, BETWEEN_LOADS);
  }

  /** Reports loads as fast as they are taken, and returns at once. */
  List<Source.Load> burst(int count) {
    return report(count, Duration.ZERO);
  }

  boolean isJudged(Source.Load load) {
    return published.judged(load).isPresent();
  }

  /** Waits until every load is acknowledged, and each container's last has its verdict. */
  void awaitVerdicts() {
    reported.join();
    waitFor("the last verdicts")
        .atMost(BACKLOG)
        .until(() -> sources.stream().map(Source::last).allMatch(this::isJudged));
  }

  /** The longest time from a load's report to its verdict, since this was last asked. */
  Duration slowestVerdict() {
    long nanos =
        reportedNanos.entrySet().stream()
            .mapToLong(
                it ->
                    published
                        .judged(it.getKey())
                        .map(judged -> judged.arrivedNanos() - it.getValue())
                        .orElse(0L))
            .max()
            .orElseThrow();
    reportedNanos.clear();
    return Duration.ofNanos(nanos);
  }

  void kill(Program program) {
    program.kill();
    kills++;
  }

  int kills() {
    return kills;
  }

  int loads() {
    return sources.stream().mapToInt(it -> it.loads().size()).sum();
  }

  Replica anyReplica(String role) {
    List<Replica> replicas = deployment.replicas(role);
    return replicas.get(random.nextInt(replicas.size()));
  }

  Checker checker() {
    return new Checker(deployment, published, sources);
  }

  @Override
  public void close() {
    pipelines.close();
    published.close();
  }

  private List<Source.Load> report(int count, Duration pause) {
    List<Source.Load> loads =
        Stream.generate(() -> sources.get(random.nextInt(sources.size())).next(random))
            .limit(count)
            .toList();
    reported =
        reported.thenRunAsync(
            () -> send(loads, pause), work -> new Thread(work, "pipelines").start());
    return loads;
  }

  private void send(List<Source.Load> loads, Duration pause) {
    List<CompletableFuture<Void>> acknowledgements = new ArrayList<>();
    for (Source.Load load : loads) {
      reportedNanos.put(load, System.nanoTime());
      acknowledgements.add(pipelines.report(load));
      LockSupport.parkNanos(pause.toNanos());
    }
    acknowledgements.forEach(CompletableFuture::join);
  }
}
