package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.datastores.CapturedLog;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.testing.TestDatabase;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TableResolverTest {
  private static final String LONGEST_NAME = "n".repeat(63);

  private static final String TABLES =
      """
      CREATE SCHEMA "a.b"; CREATE SCHEMA sales; CREATE SCHEMA "Sales"; CREATE SCHEMA closed;
      CREATE TABLE orders AS SELECT generate_series(1, 1) AS id;
      CREATE TABLE "Orders" AS SELECT generate_series(1, 2);
      CREATE TABLE "Größe Ü" AS SELECT generate_series(1, 3);
      CREATE TABLE "a.b".t AS SELECT generate_series(1, 4);
      CREATE TABLE sales."x.y" AS SELECT generate_series(1, 5);
      CREATE TABLE sales.items AS SELECT generate_series(1, 6);
      CREATE TABLE "Sales".items AS SELECT generate_series(1, 7);
      CREATE TABLE parted (id int) PARTITION BY RANGE (id);
      CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (5);
      CREATE TABLE high PARTITION OF parted DEFAULT;
      INSERT INTO parted SELECT generate_series(1, 8);
      CREATE VIEW seen AS SELECT * FROM parted;
      CREATE MATERIALIZED VIEW kept AS SELECT * FROM parted;
      CREATE MATERIALIZED VIEW unfilled AS SELECT 1 WITH NO DATA;
      CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
      CREATE FOREIGN TABLE remote (line text) SERVER files OPTIONS (filename 'PG_VERSION');
      CREATE TABLE %2$s (); CREATE TABLE closed.t (); CREATE TABLE private ();
      REVOKE ALL ON private FROM %1$s; REVOKE ALL ON SCHEMA closed FROM %1$s;
      CREATE TABLE tenants AS SELECT generate_series(1, 9) AS id;
      ALTER TABLE tenants ENABLE ROW LEVEL SECURITY;
      CREATE POLICY few ON tenants USING (id < 3);
      CREATE VIEW all_tenants AS SELECT * FROM tenants;
      CREATE SEQUENCE ids; GRANT ALL ON ids TO %1$s;
      CREATE VIEW writing AS SELECT 1 WHERE nextval('ids') > 0;
      CREATE VIEW broken AS SELECT 1 FROM orders WHERE CAST('secret' || id AS int) > 0;
      CREATE FUNCTION fail() RETURNS int LANGUAGE plpgsql
        AS 'BEGIN RAISE ''secret'' USING ERRCODE = ''0A000''; END';
      CREATE VIEW unsupported AS SELECT * FROM fail()
      """;

  private TestDatabase database;
  private Datastore datastore;

  @BeforeAll
  void createTables() {
    database = TestDatabase.create();
    database.execute(TABLES.formatted(database.readerName(), LONGEST_NAME));
    datastore =
        PostgresFixture.open(
            new Credentials(database.url(), database.readerName(), database.readerPassword()),
            new QueryLimits(1, Duration.ofMinutes(1), Duration.ofMinutes(1)),
            Clock.systemUTC());
  }

  @AfterAll
  void dropTables() {
    if (datastore != null) {
      datastore.close();
      database.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "orders, 1",
    "Orders, 2",
    "PUBLIC.Orders, 2",
    "größe ü, 3",
    "\"a.b\".t, 4",
    "\"A.B\".T, 4",
    "sales.x.y, 5",
    "sales.ITEMS, 6",
    "Sales.items, 7"
  })
  void aNameMatchesExactlyElseAsTheOnlyMatchIgnoringCase(String container, int rows) {
    assertRows(datastore, container, rows);
  }

  @ParameterizedTest
  @CsvSource({"parted, 8", "low, 4", "seen, 8", "kept, 8", "remote, 1", "all_tenants, 9"})
  void everyKindOfTableAndViewIsCounted(String container, int rows) {
    assertRows(datastore, container, rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ORDERS          | could mean 'public.Orders' or 'public.orders'
          SALES.items     | could mean 'Sales.items' or 'sales.items'
          items           | on the account's search path
          a.b.t           | There is no table or view
          order_          | There is no table or view
          ids             | There is no table or view
          public.         | There is no table or view
          .orders         | There is no table or view
          other.public.orders | There is no table or view
          """)
  void anyOtherNameIsRefused(String container, String reason) {
    assertFails(datastore, container, reason);
  }

  @Test
  void aNameThatPostgresWouldCutShortMatchesNothing() {
    assertRows(datastore, LONGEST_NAME, 0);
    assertFails(datastore, LONGEST_NAME + "_2026", "There is no table or view");
  }

  @ParameterizedTest
  @CsvSource({
    "private, Grant it SELECT, 42501",
    "closed.t, USAGE, 42501",
    "tenants, Row-level security, 42501",
    "unfilled, refresh it, 55000",
    "writing, tries to write, 25006",
    "broken, raised an error, 22P02",
    "unsupported, raised an error, 0A000"
  })
  void aFailureHasItsOwnSentenceAndQuotesNoRow(String container, String reason, String state) {
    try (CapturedLog log = new CapturedLog()) {
      assertFails(datastore, container, reason, "(SQLSTATE " + state + ").");
      assertThat(log.entries()).noneMatch(entry -> entry.contains("secret"));
    }
    assertRows(datastore, "orders", 1);
  }
}
