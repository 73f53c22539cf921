package io.plimsoll.datastores.databases;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.Targets;
import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.datastores.measuring.Suite;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What one slow check costs the others, in PostgreSQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SlowChecksTest extends Suite {
  private static final ReadTarget ORDERS = ReadTarget.named("orders");
  private static final String SLEEPS = "pg_sleep(600) IS NULL";
  private static final String KNOWN = "EXISTS (SELECT FROM customers c WHERE c.id = orders.id)";
  private static final QueryLimits BRIEF =
      new QueryLimits(1, Duration.ofSeconds(1), Duration.ofMillis(100));

  @AutoClose private PostgresFixture warehouse;

  @BeforeAll
  void createTables() {
    warehouse = PostgresFixture.create();
    warehouse.execute(
        """
        CREATE TABLE orders AS SELECT id, timestamp '2026-03-04 11:00' AS at, (ARRAY['1', '2', 'x'])[id] AS note
          FROM generate_series(1, 3) id;
        CREATE TABLE customers AS SELECT 1 AS id;
        CREATE VIEW hung AS SELECT 1 AS id FROM pg_sleep(600);
        CREATE VIEW partly AS SELECT 1 AS id UNION ALL SELECT 2 FROM pg_sleep(600);
        CREATE FUNCTION late() RETURNS timestamp STABLE LANGUAGE sql
          AS 'SELECT localtimestamp FROM pg_sleep(600)';
        CREATE VIEW ageless AS SELECT id, late() AS at FROM orders
        """);
  }

  @Override
  protected Engine engine() {
    return new PostgresEngine(warehouse, /* computed= */ false);
  }

  @Test
  void aCheckThatSharedAStatementTimesOutOnceMoreAndTheOthersStand() {
    List<String> sent = new ArrayList<>();
    Series slow = series("sum id").where(SLEEPS);
    Series[] checks = {
      slow, Series.ROW_COUNT, Series.STALENESS, series("max id"), series("min id")
    };
    Reading reading = warehouse.record(sent, BRIEF, Targets.fresh(ORDERS, "at", "UTC"), checks);

    assertThat(List.of(checks).subList(1, 5))
        .map(check -> answer(reading, check))
        .containsExactly("3", "3600000", "3", "1");
    assertThat(answer(reading, slow)).startsWith("ERROR null The sum").contains("query-timeout");
    assertThat(sent).filteredOn(sql -> sql.contains("sum(")).hasSize(2);
  }

  @Test
  void aSlowCheckIsNoFailureOfTheContainerEvenIfItIsTheOnlyOne() {
    Series slow = series("sum id").where(SLEEPS).groupedBy(List.of("id"));
    Reading reading = warehouse.record(new ArrayList<>(), BRIEF, ORDERS, slow);

    assertThat(answer(reading, slow)).contains("query-timeout");
    assertThat(reading.failure()).isEmpty();
  }

  @Test
  void aSlowFreshnessColumnLeavesTheCount() {
    ReadTarget target = Targets.fresh(ReadTarget.named("ageless"), "at", "UTC");
    Reading reading =
        warehouse.record(new ArrayList<>(), BRIEF, target, Series.ROW_COUNT, Series.STALENESS);

    assertThat(answer(reading, Series.ROW_COUNT)).isEqualTo("3");
    assertThat(answer(reading, Series.STALENESS)).contains("query-timeout");
  }

  @Test
  void aSlowCountLeavesTheChecksOnFewRows() {
    Series few = series("sum id").where("id = 1");
    Series all = series("distinct_count id");
    Reading reading =
        warehouse.record(
            new ArrayList<>(), BRIEF, ReadTarget.named("partly"), all, few, Series.ROW_COUNT);

    assertThat(answer(reading, few)).isEqualTo("1");
    assertThat(List.of(all, Series.ROW_COUNT))
        .allSatisfy(check -> assertThat(answer(reading, check)).contains("query-timeout"));
  }

  @Test
  void aContainerThatGivesNoRowInTimeIsNotAskedForEveryCheck() {
    List<String> sent = new ArrayList<>();
    Series[] checks =
        IntStream.range(0, 20)
            .mapToObj(i -> series("sum id").where("id > -" + i))
            .toArray(Series[]::new);

    assertThat(warehouse.record(sent, BRIEF, ReadTarget.named("hung"), checks).error())
        .contains("query-timeout");
    assertThat(sent).filteredOn(sql -> sql.contains("sum(")).hasSize(4);
  }

  @Test
  void aLockOnATableThatOnlyASubqueryReadsErrsThatCheckAlone() throws SQLException {
    Series orphans = Series.ROW_COUNT.where("NOT " + KNOWN);
    try (Connection loader = warehouse.database().connectAsOwner();
        Statement statement = loader.createStatement()) {
      statement.execute("BEGIN; LOCK TABLE customers");
      Reading reading =
          warehouse.record(new ArrayList<>(), BRIEF, ORDERS, orphans, Series.ROW_COUNT);

      assertThat(answer(reading, Series.ROW_COUNT)).isEqualTo("3");
      assertThat(answer(reading, orphans)).contains("subquery", "lock-timeout");

      statement.execute("LOCK TABLE orders");
      assertThat(warehouse.record(new ArrayList<>(), BRIEF, ORDERS, orphans).error())
          .contains("is locked");
    }
  }

  @Test
  void aCorrelatedSubqueryIsPlannedAsAJoinAndNotRunForEachRow() throws Exception {
    Series orphans = Series.ROW_COUNT.where("NOT " + KNOWN);
    Series theirSum = series("sum id").where("NOT " + KNOWN);
    Series share = series("match_ratio: " + KNOWN);
    Reading reading = read(ORDERS, Series.ROW_COUNT, orphans, share, theirSum, series("max id"));

    assertThat(List.of(orphans, theirSum, share))
        .map(check -> answer(reading, check))
        .containsExactly("2", "5", "1/3");
    List<String> statements =
        reading.values().stream().map(value -> value.evidence().sql()).distinct().toList();
    assertThat(statements).hasSize(3);
    for (String sql : statements) {
      assertThat(engine().run("EXPLAIN " + sql)).noneMatch(step -> step.contains("SubPlan"));
    }
  }

  @Test
  void aConditionWithASubqueryStillFailsOnNoRowThatTheFilterExcludes() {
    Series share =
        series("match_ratio: CAST(note AS int) > 0 AND " + KNOWN)
            .where("upper(lower(upper(lower(note)))) <> 'X'");

    assertThat(answers(ORDERS, share)).containsExactly("0.5");
  }
}
