package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.schemas.PlimsollDeserializer;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.ScanResult;
import io.plimsoll.testing.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a day's load leaves behind and costs in every role, from which {@code
 * docs/operations/sizing.md} works.
 */
final class CostsBenchmark {
  private static final int CONTAINERS = 500;
  private static final int FIRST_DAYS = 10;
  private static final int DAYS = 20;
  private static final int PER_SECOND = 300;
  private static final Tables TABLES = new Tables(0);

  private static final List<Group> THREADS =
      List.of(
          new Group("intake and the planner", "plimsoll\\.(intake|planne)"),
          new Group("the evaluator", "plimsoll\\.evalua"),
          new Group("inference and the notifier", "plimsoll\\.(infere|notifi)"),
          new Group("the catalog", "catalog-.*"),
          new Group("their producers", "kafka-producer.*"));

  private static final List<Group> TOPICS =
      List.of(
          new Group("`loads` and `commands`", ".*\\.(loads|commands)"),
          new Group(
              "`measurements`, `results` and `anomalies`", ".*\\.(measurements|results|anomalies)"),
          new Group("`daily-summaries`", ".*\\.daily-summaries"),
          new Group("the changelogs of days", ".*-(daily-windows|days)-changelog"),
          new Group("the changelogs of loads", ".*-(judged-scans|seen-commands)-changelog"),
          new Group("all changelogs, before compaction", ".*-changelog"));

  private record Group(String label, String names) {
    boolean holds(String name) {
      return name.matches(names);
    }
  }

  private record Totals(
      TopicSizes topics,
      long catalogBytes,
      long summaryBytes,
      double processorSeconds,
      Map<String, Double> byThread) {
    double secondsOf(Group threads) {
      return byThread.keySet().stream().filter(threads::holds).mapToDouble(byThread::get).sum();
    }
  }

  private final Server server;
  private final TestDatabase catalog;
  private final int containers;

  private CostsBenchmark(Server server, TestDatabase catalog, int containers) {
    this.server = server;
    this.catalog = catalog;
    this.containers = containers;
  }

  static List<Result> run(WorkloadSize size) {
    try (TestDatabase catalog = TestDatabase.create();
        Server server =
            Shared.configure(Workspace.create())
                .with("PLIMSOLL_CATALOG_URL", catalog.ownerUrl())
                .serve()) {
      return new CostsBenchmark(server, catalog, size.of(CONTAINERS)).measure();
    }
  }

  private List<Result> measure() {
    server.api().send("POST", "/api/apply", "application/yaml", Tables.checksOf(containers)).ok();
    Kafka kafka = server.kafka();
    String results = kafka.topic(PublicTopic.RESULTS);
    try (PlimsollDeserializer<ScanResult> decoder = new PlimsollDeserializer<>();
        OpenLoop loop =
            new OpenLoop(
                kafka,
                kafka.topic(PublicTopic.LOADS),
                results,
                bytes -> decoder.deserialize(results, bytes).getScan().getId())) {
      Totals before = after(loop, 1, FIRST_DAYS);
      Totals after = after(loop, FIRST_DAYS + 1, FIRST_DAYS + DAYS);
      CommittedRecords.verifyVerdicts(kafka, TABLES, containers * (FIRST_DAYS + DAYS));
      return figures(before, after);
    }
  }

  private List<Result> figures(Totals before, Totals after) {
    double loads = (double) containers * DAYS;
    List<Result> figures = new ArrayList<>();
    figures.add(
        Figure.of(
            "For a load, at "
                + PER_SECOND
                + " a second: processor time of all roles and the broker",
            (after.processorSeconds() - before.processorSeconds()) * 1e3 / loads,
            "ms"));
    for (Group threads : THREADS) {
      figures.add(
          Figure.of(
              "For a load: of that, " + threads.label(),
              (after.secondsOf(threads) - before.secondsOf(threads)) * 1e6 / loads,
              "µs"));
    }
    figures.add(
        Figure.of(
            "For a load: in the catalog's PostgreSQL",
            (after.catalogBytes() - before.catalogBytes()) / loads,
            "bytes"));
    figures.add(
        Figure.of(
            "For a load: of that, its day's summaries",
            (after.summaryBytes() - before.summaryBytes()) / loads,
            "bytes"));
    for (Group topics : TOPICS) {
      long bytes = after.topics().total(topics::holds) - before.topics().total(topics::holds);
      figures.add(Figure.of("For a load: on " + topics.label(), bytes / loads, "bytes"));
    }
    return figures;
  }

  /** Once the catalog has these days' loads. */
  private Totals after(OpenLoop loop, int firstDay, int lastDay) {
    List<Json> events =
        IntStream.rangeClosed(firstDay, lastDay)
            .boxed()
            .flatMap(
                day -> IntStream.range(0, containers).mapToObj(table -> TABLES.event(table, day)))
            .toList();
    assertThat(loop.send(events, PER_SECOND)).hasSameSizeAs(events);
    Waiting.waitFor("the catalog")
        .until(() -> number("SELECT count(*) FROM verdicts") == (long) containers * lastDay);
    double processorSeconds = ProcessUsage.processorSeconds(server.program());
    return new Totals(
        TopicSizes.of(server.kafka()),
        number("SELECT pg_database_size(current_database())"),
        number("SELECT pg_total_relation_size('daily_summaries')"),
        processorSeconds,
        ProcessUsage.secondsByThread(server.program()));
  }

  private long number(String sql) {
    try (Connection connection = catalog.connectAsOwner();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      row.next();
      return row.getLong(1);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
