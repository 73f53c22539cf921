package io.plimsoll.acceptance.datastores;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Exit;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.TestStandby;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The gate over a database that is slow, that estimates, or that is behind its primary. */
class PostgresGateIT {
  private static TestStandby pair;
  private static Server server;

  private final String table = "public." + Api.uniqueName();

  @BeforeAll
  static void start() {
    pair = TestStandby.start();
    Workspace workspace = Workspace.create();
    String settings =
        """
        plimsoll:
          datastores:
            primary: {url: "%s", query-timeout: 2s}
            standby: {url: "%s", query-timeout: 5s}
        """
            .formatted(pair.primaryUrl(TestStandby.READER), pair.standbyUrl(TestStandby.READER));
    server =
        workspace
            .with("PLIMSOLL_CONFIG", workspace.write("plimsoll.yaml", settings).toString())
            .serve();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
    if (pair != null) {
      pair.close();
    }
  }

  @Test
  void aSlowCheckNeitherStopsAGoodLoadNorLosesItsCount() {
    pair.onPrimary("CREATE TABLE " + table + " AS SELECT generate_series(1, 45) AS id");
    ContainerApi orders = server.api().container("primary", table);
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");
    orders
        .tryCheck(
            "{metric: 'row_count', fail: {max: 0}}",
            "{rule: 'compare', filter: 'pg_sleep(id * 60) IS NULL'}")
        .ok();

    assertThat(load(orders, "a").expect(0).out()).contains("query-timeout");

    Json verdict = orders.verdictOf("a");
    assertThat(verdict.list("results"))
        .map(it -> it.text("outcome"))
        .containsExactlyInAnyOrder("passed", "error");
    assertThat(verdict.texts("row_count", "error")).containsExactly("45", null);
    orders.awaitDay(LocalDate.parse(verdict.text("business_date")), 45, 1);
  }

  @Test
  void aFilterWithACorrelatedSubqueryIsJudgedInTime() {
    pair.onPrimary(
        "CREATE TABLE %s AS SELECT generate_series(1, 50000) AS id".formatted(table),
        "CREATE TABLE %s_known AS SELECT generate_series(2, 50000) AS known".formatted(table));
    ContainerApi orders = server.api().container("primary", table);
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");
    String orphan =
        "NOT EXISTS (SELECT FROM %s_known WHERE known = id AND known >= id)".formatted(table);
    orders
        .tryCheck(
            "{metric: 'row_count', fail: {max: 0}}",
            "{rule: 'compare', blocking: true, filter: '%s'}".formatted(orphan))
        .ok();

    load(orders, "a").expect(1);

    assertThat(orders.verdictOf("a").list("results"))
        .map(it -> it.text("outcome"))
        .containsExactlyInAnyOrder("passed", "failed");
  }

  @Test
  void anEstimateThatWouldBlockIsCountedAndThenTheCountDecides() {
    pair.onPrimary(
        "CREATE TABLE " + table + " AS SELECT generate_series(1, 45) AS id", "ANALYZE " + table);
    ContainerApi orders = server.api().container("primary", table).set("{count: 'estimate'}");
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");

    load(orders, "few").expect(1);
    // They fit in the same page, so the estimate stays 45.
    pair.onPrimary("INSERT INTO " + table + " SELECT generate_series(46, 120)");
    load(orders, "enough").expect(0);
    pair.onPrimary("ANALYZE " + table);
    load(orders, "analysed").expect(0);

    assertThat(List.of("few", "enough", "analysed"))
        .map(id -> String.join(" ", orders.verdictOf(id).texts("row_count", "count_source")))
        .containsExactly("45 exact", "120 exact", "120 estimate");
  }

  @Test
  void aStandbyThatIsBehindNeverPassesALoadOnTheRowsFromBefore() {
    pair.onPrimary("CREATE TABLE " + table + " AS SELECT generate_series(1, 45) AS id");
    pair.catchUp();
    ContainerApi orders = server.api().container("standby", table);
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");
    pair.onStandby("SELECT pg_wal_replay_pause()");
    pair.onPrimary("DELETE FROM " + table);

    assertThat(load(orders, "behind").expect(1).out()).contains("is a standby");
    pair.onStandby("SELECT pg_wal_replay_resume()");
    load(orders, "replayed").expect(1);

    assertThat(orders.verdictOf("replayed").texts("outcome", "row_count"))
        .containsExactly("failed", "0");
  }

  private static Exit load(ContainerApi container, String id) {
    return server.cli().run("load", container.fullName(), "--id", id, "--wait");
  }
}
