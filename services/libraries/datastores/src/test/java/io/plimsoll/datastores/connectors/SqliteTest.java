package io.plimsoll.datastores.connectors;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static io.plimsoll.datastores.Targets.discover;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.sqlite.SqliteDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteTest extends EngineContract {
  @Override
  protected Credentials owner() {
    return new Credentials("jdbc:sqlite:" + home.resolve("shop.db"), null, null);
  }

  @BeforeEach
  void createFile() throws SQLException {
    execute("PRAGMA user_version = 1");
  }

  @Override
  protected boolean tellsOfIndexes() {
    return true;
  }

  @Override
  protected String schema() {
    return "main.";
  }

  @Override
  protected String literal(String type, String value) {
    return type.equals("boolean")
        ? value
        : super.literal(type, value.replace("infinity", "9999-12-31").replace("Infinity", "9e999"));
  }

  @Override
  protected String hours(int rows) {
    return """
        WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT %s)
        SELECT n, datetime('2006-01-01', n || ' hours') AS ts FROM numbers
        """
        .formatted(rows);
  }

  @Override
  protected String unstorable() {
    return "NaN|-?infinity";
  }

  @Override
  protected Optional<String> failsOnText() {
    return Optional.of("json(note) IS NOT NULL");
  }

  @Override
  protected String endlessQuery() {
    return "WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ATTACH 'HOME/new.db' AS other                      | only reads
          VACUUM INTO 'HOME/copy.db'                         | only reads
          backup to HOME/copy.db                             | only reads
          /* SELECT */ PRAGMA user_version = 2               | only reads
          WITH one AS (SELECT 1) DELETE FROM orders          | only reads
          SELECT id FROM orders /* a                         | only reads
          SELECT "nite" FROM orders                          | no such column: nite
          SELECT 1 WHERE load_extension('HOME/none') IS NULL | raised an error
          SELECT 1 FROM orders WHERE json_extract('{}', note) | raised an error
          """)
  void aSelectCannotWriteOrReachFiles(String select, String reason) throws Exception {
    assertRefusedAndHarmless(select, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"\"nite\" > 1 | no such column: nite", "id > 0 /* | is not valid"})
  void aFilterIsTakenStrictly(String filter, String reason) throws Exception {
    assertFilterRefusedAndHarmless(filter, reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ATTACH 'HOME/new.db' AS other",
        "VACUUM INTO 'HOME/new.db'",
        "DELETE FROM orders"
      })
  void theConnectionItselfCannotWrite(String sql) throws SQLException {
    createOrders();
    try (Connection connection = new SqliteDialect(home.resolve("shop.db")).connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(true);
      assertThatThrownBy(() -> statement.execute(sql.replace("HOME", home.toString())))
          .hasMessageMatching(".*(too many attached|readonly).*");
    }
    assertThat(home.resolve("new.db")).doesNotExist();
  }

  @Test
  void aLoadersLockIsWaitedForOnlySoLong() throws SQLException {
    fill("orders", 2);
    try (Datastore datastore = open(new QueryLimits(1, Duration.ofDays(1), Duration.ofMillis(50)));
        Connection loader = connectAsOwner();
        Statement statement = loader.createStatement()) {
      statement.execute("BEGIN EXCLUSIVE");
      assertFails(datastore, "orders", "lock-timeout");

      statement.execute("COMMIT");
      assertRows(datastore, "orders", 2);
    }
  }

  @Test
  void rowsStillInTheWriteAheadLogAreCounted() throws SQLException {
    fill("orders", 2);
    try (Datastore datastore = open(LIMITS);
        Connection loader = connectAsOwner();
        Statement statement = loader.createStatement()) {
      statement.execute("PRAGMA journal_mode = WAL");
      statement.execute("INSERT INTO orders VALUES (3)");

      assertRows(datastore, "orders", 3);
    }
  }

  @Test
  void aColumnsValuesDecideWhatItsTypeLeavesOpen() throws SQLException {
    execute(
        "CREATE TABLE t (loose, mixed int, empty, s text COLLATE NOCASE)",
        "INSERT INTO t VALUES (0.1, 1, NULL, 'a'), (0.2, '', NULL, 'A')");
    assertThat(
            measure(
                "t",
                Series.of(Metric.SUM, "loose"),
                Series.of(Metric.MIN, "mixed"),
                Series.of(Metric.SUM, "mixed").where("mixed <> ''"),
                Series.of(Metric.SUM, "empty"),
                Series.of(Metric.DISTINCT_COUNT, "s")))
        .zipSatisfy(
            List.of("0.3", ".*text among its numbers.*", "1", ".*all values are NULL.*", "2"),
            (found, expected) -> assertThat(found).matches(expected));
  }

  @Test
  void aPatternThatBacktracksForEverIsGivenUp() throws SQLException {
    execute("CREATE TABLE t AS SELECT printf('%.60c', 'a') AS s");
    Series invalid = Series.of(Metric.INVALID_COUNT, "s");
    List<String> found =
        measure(
            "t", invalid.given(List.of("(.*a){20}b")), invalid.given(List.of("^[[:alpha:]]+$")));

    assertThat(found.get(0)).contains("backtracks too much");
    assertThat(found.get(1)).isEqualTo("0");
  }

  @Test
  void aSizeIsThatOfATablesPagesAndItsIndexes() throws SQLException {
    fill("orders", 2);
    execute("CREATE INDEX by_id ON orders (id)", "CREATE VIEW seen AS SELECT * FROM orders");

    assertThat(measure("orders", Series.of(Metric.SIZE_BYTES))).containsExactly("8192");
    assertThat(measure("seen", Series.of(Metric.SIZE_BYTES)).get(0)).contains("is a view");
  }

  @Test
  void aBrokenViewDoesNotStopASync() throws SQLException {
    execute("CREATE TABLE t (id INT)", "CREATE VIEW broken AS SELECT * FROM gone");
    try (Datastore datastore = open(LIMITS)) {
      assertThat(discover(datastore)).containsExactly("broken view []", "t table [id INT]");
    }
  }

  /** With REGEXP, as the sqlite3 shell has it. */
  @Override
  protected Connection connectAsOwner() throws SQLException {
    Connection connection = super.connectAsOwner();
    org.sqlite.Function.create(
        connection,
        "regexp",
        new org.sqlite.Function() {
          @Override
          protected void xFunc() throws SQLException {
            if (value_text(1) == null) {
              result();
            } else {
              result(Pattern.compile(value_text(0)).matcher(value_text(1)).find() ? 1 : 0);
            }
          }
        });
    return connection;
  }
}
