package io.plimsoll.acceptance.cluster;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.Anomaly;
import io.plimsoll.schemas.events.AnomalyEvent;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The chart's Deployments as separate processes, and the short fault run. */
@StartsServers
class ClusterIT {
  private static final long SEED = 20260304;

  @AutoClose private static Deployment deployment;

  @BeforeAll
  static void start() {
    deployment = new Deployment();
    deployment.start();
  }

  @Test
  void everyLoadHasOneVerdictThroughKillsOutagesAndARebalance() {
    try (FaultRun run = new FaultRun(deployment, SEED, FaultRun.mixed(deployment))) {
      Stream.of(
              Fault.DATABASE_DOWN,
              Fault.REGISTRY_DOWN,
              Fault.DESTINATION_DOWN,
              Fault.KILL_EVERY_ROLE,
              Fault.KILL_BROKER,
              Fault.REBALANCE)
          .forEach(fault -> fault.strike(run, 400));

      run.checker().assertAllAgree();
    }
  }

  @Test
  void theCheckerFindsARecordThatWasDropped() {
    SeededContainer source = SeededContainer.pushed(SeededContainer.Way.JSON);
    try (FaultRun run = new FaultRun(deployment, SEED, List.of(source))) {
      run.burst(10);
      run.awaitVerdicts();
      assertThat(run.checker().differencesOnKafka()).isEmpty();

      SeededContainer.Load neverSent = source.next(run.random);
      run.burst(10);
      run.awaitVerdicts();

      assertThat(run.checker().differencesOnKafka())
          .anyMatch(
              it -> it.contains("verdicts: expected 22 and found 21. Expected '" + neverSent.id()))
          .anyMatch(it -> it.contains("days"));
    }
  }

  @Test
  void aHungALockedAndADeadDatastoreHoldUpNoOther() throws SQLException {
    Api api = deployment.api();
    deployment.troubled.execute("CREATE TABLE busy AS SELECT 1");
    try (HungTables hung = new HungTables(deployment.troubled);
        Connection loader = deployment.troubled.connectAsOwner();
        Statement lock = loader.createStatement();
        FaultRun healthy =
            new FaultRun(
                deployment,
                SEED,
                List.of(
                    SeededContainer.table(deployment.warehouse, SeededContainer.Way.JSON),
                    SeededContainer.pushed(SeededContainer.Way.HTTP)))) {
      loader.setAutoCommit(false);
      lock.execute("LOCK TABLE busy");
      // More than both replicas have connections for.
      List<ContainerApi> waiting =
          Stream.generate(() -> api.container("hung", hung.create())).limit(10).toList();
      waiting.forEach(it -> it.addCheck("{comparison: 'Absolute Value', min: 1}"));
      waiting.forEach(
          it -> api.post("/api/loads", it.event().with("load_id", "stuck")).expect(202));
      hung.awaitQuery();

      ContainerApi locked = api.container("locked", "public.busy");
      ContainerApi dead = api.container("dead", "public.orders");
      healthy.stream(100);
      assertThat(locked.load(locked.event()).text("error")).contains("lock");
      assertThat(dead.load(dead.event()).text("error")).contains("cannot connect");
      healthy.awaitVerdicts();
      healthy.checker().assertAllAgree();
      assertThat(waiting).allMatch(it -> it.verdicts().isEmpty());

      hung.release();
      assertThat(waiting).allMatch(it -> it.verdictOf("stuck").number("row_count") == 1);
    }
  }

  @Test
  void aCheckSavedOnOneReplicaTakesPartInTheNextLoadOnTheOther() {
    List<Api> apis = deployment.replicas("catalog").stream().map(it -> it.server().api()).toList();
    ContainerApi orders = apis.get(0).pushContainer();
    ContainerApi seenByOther = apis.get(1).find("partner", orders.name()).orElseThrow();

    orders.addCheck("{comparison: 'Absolute Value', min: 100}");

    assertThat(seenByOther.load(1, 45).text("outcome")).isEqualTo("failed");
  }

  @Test
  void theInferenceProcessTurnsImportedHistoryIntoACheck() {
    Server server = deployment.replicas("catalog").get(0).server();
    ContainerApi orders =
        server.api().pushContainer().set("{volume_tracking: true, ai_volumetric_checks: true}");
    Workspace client =
        Workspace.create()
            .with("PLIMSOLL_URL", server.url())
            .with("PLIMSOLL_TOKEN", server.token());
    client.write(
        "history.csv",
        IntStream.rangeClosed(1, 10)
            .mapToObj(day -> Days.day(day) + "," + 100 * day + "\n")
            .collect(joining("", "date,value\n", "")));

    client.run("import", orders.fullName(), "history.csv").expect(0);

    waitFor("the learned check")
        .untilAsserted(
            () ->
                assertThat(orders.checks()).map(it -> it.text("name")).contains("ai-daily-change"));
  }

  @Test
  void eachProcessRunsItsOwnRoleAndOnlyTheCatalogServesItsRoutes() {
    for (Replica replica : deployment.replicas()) {
      assertThat(replica.server().roles()).containsExactly(replica.role());
      replica
          .server()
          .api()
          .get("/api/datastores")
          .expect(replica.role().equals("catalog") ? 200 : 404);
    }
  }

  @Test
  void withoutTheCatalogsDatabaseLoadsAndOpenLineageEventsOnKafkaStillRaiseAnomalies() {
    SeededContainer table = SeededContainer.table(deployment.warehouse, SeededContainer.Way.JSON);
    ContainerApi orders = deployment.api().container(table.datastore, table.name);
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");
    orders.load(orders.event().with("backfill", true));
    Kafka kafka = deployment.kafka();
    deployment.catalog.setReachable(false);

    Anomaly anomaly;
    try (var anomalies = kafka.subscribe(PublicTopic.ANOMALIES, AnomalyEvent.class)) {
      kafka.publish(orders.event());
      kafka.send(
          new ProducerRecord<>(
              kafka.prefix() + "openlineage", completionOf(orders).getBytes(UTF_8)));
      anomaly = anomalies.take(2, orders.fullName()).get(1).getAnomaly();
    } finally {
      deployment.catalog.setReachable(true);
      deployment.awaitReady();
    }

    assertThat(anomaly.getOccurrences()).isEqualTo(2);
    waitFor("the catalog to catch up")
        .until(() -> deployment.api().get("/api/anomalies/" + anomaly.getId()).status() == 200);
  }

  private static String completionOf(ContainerApi table) {
    URI server = URI.create(deployment.warehouse.url().substring("jdbc:".length()));
    return """
    {"eventType": "COMPLETE", "job": {"namespace": "dbt", "name": "orders"}, "run": {"runId": "run-81"},
     "outputs": [{"namespace": "postgres://%s", "name": "%s.%s"}]}
    """
        .formatted(server.getAuthority(), server.getPath().substring(1), table.name());
  }
}
