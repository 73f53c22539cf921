package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.Targets.columnsOf;
import static io.plimsoll.datastores.Targets.computed;
import static io.plimsoll.datastores.Targets.discover;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TableInspectionTest {
  @AutoClose private final PostgresFixture warehouse = PostgresFixture.create();

  @Test
  void aSyncListsWhatTheAccountCanReadUnderNamesThatResolve() {
    warehouse.execute(
        """
        CREATE SCHEMA "a.b"; CREATE TABLE "a.b"."x.y" (n numeric(9, 2), gone int);
        ALTER TABLE "a.b"."x.y" DROP gone;
        CREATE TABLE parted (day date) PARTITION BY RANGE (day);
        CREATE TABLE march PARTITION OF parted DEFAULT;
        CREATE VIEW seen AS TABLE parted; CREATE MATERIALIZED VIEW kept AS TABLE parted;
        CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
        CREATE FOREIGN TABLE remote (line text) SERVER files OPTIONS (filename 'PG_VERSION');
        CREATE SEQUENCE ids; GRANT ALL ON ids TO READER; CREATE TABLE "line\nbreak" ();
        CREATE TABLE "Bare" (); CREATE TABLE private (); CREATE TABLE partly (shown int, pay int);
        REVOKE ALL ON private, partly FROM READER; GRANT SELECT (shown) ON partly TO READER;
        CREATE SCHEMA closed; CREATE TABLE closed.t (); REVOKE ALL ON SCHEMA closed FROM READER
        """);
    try (Datastore datastore = warehouse.open()) {
      assertThat(discover(datastore))
          .containsExactly(
              "\"a.b\".x.y table [n numeric(9,2)]",
              "public.Bare table []",
              "public.kept view [day date]",
              "public.parted table [day date]",
              "public.partly table [shown integer]",
              "public.remote table [line text]",
              "public.seen view [day date]");

      Datastore.Listener resolves =
          (found, total) -> {
            ReadTarget target = ReadTarget.named(found.name());
            assertThat(datastore.describe(target, new Cancellation()).description())
                .isEqualTo(found);
            assertThat(datastore.profile(target, new Cancellation()).reading().error()).isNull();
          };
      assertThat(datastore.discover(resolves, new Cancellation())).isEmpty();
    }
  }

  @Test
  void aSyncGoesOnPastItsFirstPage() {
    warehouse.execute(
        IntStream.range(1000, 1300)
            .mapToObj("CREATE VIEW v%s AS SELECT 1 n"::formatted)
            .collect(joining(";")));
    try (Datastore datastore = warehouse.open()) {
      assertThat(discover(datastore))
          .hasSize(300)
          .isSorted()
          .endsWith("public.v1299 view [n integer]");
    }
  }

  @Test
  void aProfileTakesAnyType() {
    warehouse.execute(
        """
        CREATE TYPE mood AS ENUM ('ok'); CREATE DOMAIN doc AS json;
        CREATE TABLE t (big bigint, f float8, n numeric, at timestamptz, day date, s text, j doc,
          a int[], js json[], p point, b box, x xid, m mood, "u ""id" uuid, cash money);
        INSERT INTO t VALUES (9000000000000000000, 1e308, 0.10, '2026-03-04 06:00Z', '2026-03-04',
          'secret', '{}', '{1}', '{}', '(1,1)', '(1,1),(2,2)', '1', 'ok', gen_random_uuid(), 1);
        INSERT INTO t VALUES (9000000000000000000, 1e308, 0.20, 'infinity', '-infinity');
        INSERT INTO t (f, n) VALUES ('NaN', 'NaN'), ('-Infinity', NULL)
        """);
    try (Datastore datastore = warehouse.open()) {
      assertThat(columnsOf(datastore.profile(ReadTarget.named("t"), new Cancellation())))
          .containsExactly(
              "big bigint: 2 1 9000000000000000000 9000000000000000000 9000000000000000000",
              "f double precision: 0 3 1E+308 1E+308 1E+308",
              "n numeric: 1 3 0.1 0.2 0.15",
              "at timestamp with time zone: 2 2 2026-03-04T06:00:00Z 2026-03-04T06:00:00Z -",
              "day date: 2 2 2026-03-04 2026-03-04 -",
              "s text: 3 1 - - -",
              "j doc: 3 - - - -",
              "a integer[]: 3 1 - - -",
              "js json[]: 3 - - - -",
              "p point: 3 - - - -",
              "b box: 3 - - - -",
              "x xid: 3 - - - -",
              "m mood: 3 1 - - -",
              "u \"id uuid: 3 1 - - -",
              "cash money: 3 1 1 1 1");
    }
  }

  @Test
  void aProfileTakesAsManyColumnsAsATableCanHave() {
    String columns = IntStream.range(0, 1600).mapToObj("c%s int"::formatted).collect(joining(", "));
    warehouse.execute("CREATE TABLE t (" + columns + "); INSERT INTO t (c1599) VALUES (7)");
    try (Datastore datastore = warehouse.open()) {
      for (ReadTarget target : List.of(ReadTarget.named("t"), computed("TABLE t"))) {
        assertThat(columnsOf(datastore.profile(target, new Cancellation())))
            .hasSize(1600)
            .endsWith("c1598 integer: 1 0 - - -", "c1599 integer: 0 1 7 7 7");
      }
    }
  }
}
