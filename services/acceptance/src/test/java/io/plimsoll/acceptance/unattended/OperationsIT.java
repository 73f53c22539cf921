package io.plimsoll.acceptance.unattended;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.SharedWarehouse;
import io.plimsoll.acceptance.fixture.Workspace;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a user does with a database before walking away, through the command line. */
class OperationsIT {
  private final Server server = SharedWarehouse.server();
  private final Workspace cli = server.cli();

  @Test
  void aSyncFindsTablesAndViewsAndAProfileDescribesTheirColumns() {
    SharedWarehouse.execute(
        "CREATE TABLE sales AS SELECT nullif(n, 4) AS amount FROM generate_series(1, 4) n",
        "CREATE VIEW large_sales AS SELECT * FROM sales WHERE amount > 2");

    assertThat(cli.run("sync", "warehouse").expect(0).out()).startsWith("warehouse: found");
    ContainerApi view = server.api().find("warehouse", "public.large_sales").orElseThrow();
    assertThat(server.api().get(view.route() + "/columns").ok().toString()).contains("amount");

    Json step =
        cli.run("profile", "warehouse/public.sales", "--output", "json")
            .expect(0)
            .json()
            .at("steps.0");
    assertThat(step.number("row_count")).isEqualTo(4);
    assertThat(step.at("columns.0").texts("name", "null_count", "distinct_count", "min", "max"))
        .containsExactly("amount", "1", "3", "1", "3");
  }

  @Test
  void aComputedContainerIsScannedLikeATableAndABadSelectIsRefused() {
    String yaml =
        """
        containers:
          - name: warehouse/pairs
            query: SELECT %s FROM generate_series(1, 9) a JOIN generate_series(7, 20) b ON a = b
            checks:
              - {name: enough, rule: volumetric, blocking: true, properties: {comparison: Absolute Value, min: 5}}
        """;
    cli.write("misspelt.yaml", yaml.formatted("amuont"));
    cli.write("pairs.yaml", yaml.formatted("a"));

    assertThat(cli.run("apply", "misspelt.yaml").refusal()).contains("misspelt.yaml:3", "amuont");
    cli.run("apply", "pairs.yaml").expect(0);

    assertThat(cli.run("scan", "warehouse/pairs").expect(1).out()).contains("has 3 rows");
  }

  @Test
  void aStaleTableRaisesAnAnomalyThatAFreshRowResolves() {
    ContainerApi stock = server.api().container("warehouse", "public.stock");
    SharedWarehouse.execute("CREATE TABLE stock AS SELECT now() - interval '3 days' AS counted_at");
    stock.set("{freshness_column: 'counted_at', freshness_tracking: true}");
    stock.tryCheck("{value: '6h'}", "{rule: 'freshness', blocking: true}").ok();

    assertThat(cli.run("scan", stock.fullName()).expect(1).out())
        .contains("last modified 3d", "at most 6h");
    SharedWarehouse.execute("INSERT INTO stock VALUES (now())");
    cli.run("scan", stock.fullName()).expect(0);

    waitFor("the anomaly to be resolved")
        .untilAsserted(
            () ->
                assertThat(stock.anomalies())
                    .map(it -> it.text("status"))
                    .containsExactly("Resolved"));
  }

  @Test
  void importedHistoryGivesLearnedChecksAtOnceAndTheyCatchAnEmptyLoad() {
    int days = 120;
    ContainerApi signups = server.api().container("warehouse", "public.signups");
    SharedWarehouse.execute(
        "CREATE TABLE signups AS SELECT generate_series(1, " + 100 * days + ")");
    signups.set("{volume_tracking: true, ai_volumetric_checks: true}");
    LocalDate start = LocalDate.now(UTC).minusDays(days + 1);
    cli.write(
        "signups.csv",
        IntStream.rangeClosed(1, days)
            .mapToObj(day -> start.plusDays(day) + "," + 100 * day + "\n")
            .collect(joining("", "date,value\n", "")));

    cli.run("import", signups.fullName(), "signups.csv").expect(0);

    waitFor("the learned checks")
        .untilAsserted(
            () ->
                assertThat(signups.checks())
                    .map(
                        it ->
                            String.join(
                                " ",
                                it.texts(
                                    "ai_managed",
                                    "properties.window_size",
                                    "properties.min",
                                    "properties.max")))
                    .containsExactlyInAnyOrder(
                        "true 1 100 100", "true 7 700 700", "true 28 2800 2800"));
    assertThat(cli.run("load", signups.fullName(), "--wait").expect(0).out())
        .containsPattern("failed +ai-weekly-change|failed +ai-daily-change");
  }
}
