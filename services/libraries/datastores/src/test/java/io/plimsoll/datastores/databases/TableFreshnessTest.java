package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.Targets.computed;
import static io.plimsoll.datastores.Targets.fresh;
import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.FreshnessContract;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TableFreshnessTest extends FreshnessContract {
  @AutoClose private PostgresFixture warehouse;

  @BeforeAll
  void createWarehouse() {
    warehouse = PostgresFixture.create();
  }

  @Override
  protected Datastore open(Clock clock) {
    return warehouse.open(clock);
  }

  @Override
  protected ReadTarget fill(String type, List<String> columns, List<List<String>> rows) {
    String names = columns.stream().map("\"%s\""::formatted).collect(joining(", "));
    warehouse.execute(
        "DROP TABLE IF EXISTS t; CREATE TABLE t (%s) AS %s"
            .formatted(names, select(type, columns.size(), rows)));
    return ReadTarget.named("t");
  }

  @Test
  void aDomainIsReadAsItsBaseType() {
    warehouse.execute("CREATE DOMAIN moment AS timestamp; CREATE DOMAIN loaded AS moment");
    ReadTarget table =
        fill("loaded", List.of("at"), List.of(List.of("2026-03-04 20:00"), List.of("-infinity")));
    try (Datastore datastore = warehouse.open()) {
      for (ReadTarget target : List.of(table, computed("TABLE t"))) {
        assertThat(read(datastore, fresh(target, "at", "+09:00"), Series.STALENESS).values())
            .extracting(value -> value.decimal().longValueExact())
            .containsExactly(Duration.ofHours(1).toMillis());
      }
    }
  }

  @Test
  void askedAloneItReadsOnlyTheEndOfAnIndex() {
    warehouse.execute(
        """
        CREATE TABLE big AS SELECT i, timestamp '2026-01-01' + i * interval '1s' AS at
          FROM generate_series(1, 50000) i;
        CREATE INDEX ON big (at); ANALYZE big;
        CREATE VIEW trapped AS SELECT at FROM big WHERE 1000000 / (i - 25000) IS NOT NULL
        """);
    ReadTarget target = fresh(ReadTarget.named("trapped"), "at", "Asia/Tokyo");
    try (Datastore datastore = warehouse.open()) {
      assertThat(read(datastore, target, Series.STALENESS).values()).hasSize(1);
      assertThat(read(datastore, target, Series.STALENESS, Series.ROW_COUNT).error())
          .contains("22012");
    }
  }

  @Test
  void aColumnThatFailsOrIsNotSetLeavesTheCountStanding() {
    ReadTarget table = fill("text", List.of("note"), List.of(List.of("secret")));
    ReadTarget failing = fresh(computed("SELECT CAST(note AS date) AS d FROM t"), "d", "UTC");
    try (Datastore datastore = warehouse.open()) {
      for (ReadTarget target : List.of(table, failing)) {
        Reading reading = read(datastore, target, Series.ROW_COUNT, Series.STALENESS);

        assertThat(rowsOf(reading)).isEqualTo(1);
        assertThat(reading.firstError().orElseThrow())
            .contains("freshness")
            .doesNotContain("secret");
      }
    }
  }
}
