package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreContract;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.testing.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseDatastoreTest extends DatastoreContract {
  @AutoClose private final TestDatabase database = TestDatabase.create();

  @Override
  protected Datastore open(QueryLimits limits) {
    return PostgresFixture.open(
        new Credentials(database.url(), database.readerName(), database.readerPassword()),
        limits,
        clock);
  }

  @Override
  protected String fill(String name, int rows) {
    String table = '"' + name.replace("\"", "\"\"") + '"';
    database.execute(
        "DROP TABLE IF EXISTS " + table,
        "CREATE TABLE %s AS SELECT generate_series(1, %s) AS id".formatted(table, rows));
    return "public." + name;
  }

  @Override
  protected String endless() {
    database.execute("CREATE VIEW endless AS SELECT 1 AS id FROM pg_sleep(3600)");
    return "endless";
  }

  @Override
  protected boolean isBusy() throws SQLException {
    return connections("wait_event = 'PgSleep'") > 0;
  }

  @Test
  void aLoadersLockIsWaitedForOnlySoLong() throws SQLException {
    fill("orders", 2);
    try (Datastore datastore = open(new QueryLimits(1, Duration.ofDays(1), Duration.ofMillis(50)));
        Connection loader = database.connectAsOwner();
        Statement statement = loader.createStatement()) {
      statement.execute("BEGIN; TRUNCATE orders");
      assertFails(datastore, "orders", "lock-timeout", "SQLSTATE 55P03");

      statement.execute("COMMIT");
      assertRows(datastore, "orders", 0);
    }
  }

  @Test
  void aReadingLeavesNoTransactionOrLockBehind() throws SQLException {
    database.execute("CREATE VIEW locking AS SELECT 1 AS id FROM pg_advisory_lock(7)");
    try (Datastore datastore = open(LIMITS)) {
      assertRows(datastore, "locking", 1);
      assertFails(datastore, "nothing", "There is no");

      assertThat(connections("state = 'idle'")).isPositive();
      assertThat(connections("state <> 'idle' OR pid IN (SELECT pid FROM pg_locks)")).isZero();
    }
  }

  @Test
  void aPooledConnectionServesManyReadings() {
    database.execute(
        "CREATE VIEW backend AS SELECT generate_series(1, pg_backend_pid() % 10000) AS id");
    try (Datastore datastore = open(new QueryLimits(1, Duration.ofDays(1), Duration.ofDays(1)))) {
      Set<Series> count = Set.of(Series.ROW_COUNT);
      assertThat(
              datastore.read(
                  ReadTarget.named("backend"), ReadingRequest.of(count), new Cancellation()))
          .isEqualTo(
              datastore.read(
                  ReadTarget.named("backend"), ReadingRequest.of(count), new Cancellation()));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "TimeZone, UTC",
    "transaction_read_only, on",
    "transaction_isolation, read committed",
    "statement_timeout, 5min",
    "application_name, plimsoll"
  })
  void aReadingRunsUnderPlimsollsOwnSettings(String setting, String value) {
    database.execute(
        "ALTER ROLE %s SET default_transaction_isolation = serializable"
            .formatted(database.readerName()),
        "CREATE VIEW holds AS SELECT 1 WHERE current_setting('%s') = '%s'"
            .formatted(setting, value));
    try (Datastore datastore = open(LIMITS)) {
      assertRows(datastore, "holds", 1);
      assertRows(datastore, "holds", 1);
    }
  }

  @Test
  void aStaleConnectionIsReplacedWithoutFailingAReading() throws SQLException {
    fill("orders", 2);
    try (Datastore datastore = open(LIMITS)) {
      assertRows(datastore, "orders", 2);
      dropConnections();
      assertRows(datastore, "orders", 2);
    }
  }

  @Test
  void readingsRecoverOnceTheDatabaseLetsPlimsollInAgain() throws SQLException {
    fill("orders", 2);
    try (Datastore datastore = open(LIMITS)) {
      assertRows(datastore, "orders", 2);
      database.execute("ALTER ROLE " + database.readerName() + " NOLOGIN");
      dropConnections();
      assertFails(datastore, "orders", "refused the login", "SQLSTATE 28000");

      database.execute("ALTER ROLE " + database.readerName() + " LOGIN");
      assertRows(datastore, "orders", 2);
    }
  }

  private void dropConnections() throws SQLException {
    connections("CASE WHEN usename = datname THEN pg_terminate_backend(pid) END");
    await().pollDelay(Duration.ZERO).until(() -> connections("true") == 0);
  }

  /** How many of Plimsoll's connections to this test's database meet a condition. */
  private int connections(String condition) throws SQLException {
    String sql =
        """
        WITH own AS MATERIALIZED (
          SELECT * FROM pg_stat_activity
          WHERE datname = current_database() AND application_name = 'plimsoll')
        SELECT count(*) FROM own WHERE
        """;
    try (Connection owner = database.connectAsOwner();
        Statement statement = owner.createStatement();
        ResultSet row = statement.executeQuery(sql + condition)) {
      row.next();
      return row.getInt(1);
    }
  }
}
