package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.measuring.ProfileContract.query;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.columns.Statistic;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresProfileTest {
  @AutoClose private static PostgresFixture warehouse;

  @BeforeAll
  static void createWarehouse() {
    warehouse = PostgresFixture.create();
  }

  @Test
  void readsThroughAnIndexOnAnyKindOfTime() throws SQLException {
    warehouse.execute(
        """
        CREATE TABLE events AS
        SELECT tz, tz::timestamp AS ts, tz::date AS dt, extract(epoch FROM tz)::bigint AS secs,
          to_char(tz, 'YYYY-MM-DD"T"HH24:MI:SS') AS iso, 'web' AS channel
        FROM generate_series(timestamptz '2024-01-01Z', '2026-03-04Z', '1h') tz;
        CREATE INDEX ON events (tz); CREATE INDEX ON events (ts); CREATE INDEX ON events (dt);
        CREATE INDEX ON events (secs); CREATE INDEX ON events (iso); ANALYZE events
        """);

    for (String time : List.of("tz", "ts", "dt", "secs", "iso")) {
      ProfileResult result = profile("events", query(time, 0, 24, 1, 3));

      assertThat(result.notes()).isEmpty();
      assertThat(result.days()).extracting(DayProfile::rows).containsExactly(24L, 24L);
      String[] statements = result.sql().split(";\n\n");
      assertThat(statements).hasSize(2);
      for (String sql : statements) {
        assertThat(String.join("\n", new PostgresEngine(warehouse, false).run("EXPLAIN " + sql)))
            .contains("events_" + time + "_idx")
            .doesNotContain("Seq Scan");
      }
    }
  }

  @Test
  void notesTheCostOfATimeColumnThatNoIndexOrPartitionServes() {
    warehouse.execute(
        """
        CREATE TABLE parted (n int, dt date, ts timestamp) PARTITION BY RANGE (dt);
        CREATE INDEX ON parted (n, ts)
        """);

    assertThat(profile("parted", query("dt", 0, 1, 2)).notes()).isEmpty();
    assertThat(profile("parted", query("ts", 0, 1, 2)).notes())
        .singleElement()
        .asString()
        .contains("full pass");
  }

  @Test
  void passesOverColumnsThatCannotBeComparedOrRead() {
    warehouse.execute(
        """
        CREATE TYPE mood AS ENUM ('calm');
        CREATE TABLE base AS SELECT n, 'secret' AS word FROM generate_series(1, 40) n;
        CREATE VIEW odd AS SELECT n % 2 = 0 AS paid, '{}'::jsonb AS doc, word::int AS broken,
          'calm'::mood AS mood, ARRAY[1] AS list, md5('a')::uuid AS tenant, ''::bytea AS bytes,
          point(1, 2) AS place, 1e400 AS huge, time '10:00' AS opens, 'É' AS letter FROM base
        """);

    ProfileResult result = profile("odd", query(null, 0, 40, 2));

    DayProfile day = result.days().get(0);
    assertThat(day.columns())
        .extracting(it -> it.name() + " " + it.kind() + " " + it.values())
        .containsExactly(
            "paid OTHER {false=20, true=20}",
            "mood OTHER {calm=40}",
            "tenant OTHER null",
            "huge NUMBER {}",
            "opens TIME null",
            "letter TEXT {É=40}");
    assertThat(day.distinctRows()).isEqualTo(2);
    assertThat(day.columns().get(3).get(Statistic.LOG_SUM) / 40).isBetween(921.0, 921.1);
    assertThat(String.join(" ", result.notes()))
        .contains("doc", "list", "bytes", "place", "broken")
        .doesNotContain("secret");
  }

  @Test
  void saysWhyATableCannotBeRead() {
    ProfileResult result = profile("absent", query("ts", 0, 1, 2));

    assertThat(result.days()).isEmpty();
    assertThat(result.notes()).singleElement().asString().contains("absent");
  }

  private static ProfileResult profile(String table, ProfileQuery days) {
    try (Datastore datastore = warehouse.open()) {
      return datastore.profileDays(ReadTarget.named(table), days, null, new Cancellation());
    }
  }
}
