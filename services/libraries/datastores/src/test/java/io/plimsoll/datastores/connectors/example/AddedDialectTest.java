package io.plimsoll.datastores.connectors.example;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.Targets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddedDialectTest {
  private static final QueryLimits LIMITS =
      new QueryLimits(1, Duration.ofMinutes(1), Duration.ofMinutes(1));

  @AutoClose private static Datastore datastore;

  @BeforeAll
  static void createCatalogs(@TempDir Path home) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          ATTACH '%1$s/shop.db'; ATTACH '%1$s/archive.db'; ATTACH '%1$s/old.db';
          CREATE TABLE shop.orders AS SELECT 'a' AS code;
          CREATE TABLE archive.orders AS SELECT unnest(['a', '1']) AS code;
          CREATE TABLE old.orders AS FROM range(3);
          CREATE TABLE archive.items AS FROM range(4);
          CREATE SCHEMA shop.archive;
          CREATE TABLE shop.archive."main.items" AS FROM range(5)
          """
              .formatted(home));
    }
    Credentials url = new Credentials(AttachingConnector.PREFIX + home, null, null);
    datastore =
        new Connectors(new DatastoreFolders(home, home, home))
            .openDatabase("shop", url, LIMITS, Clock.systemUTC());
  }

  @ParameterizedTest
  @CsvSource({
    "orders, 1",
    "shop.main.orders, 1",
    "Archive.main.orders, 2",
    "ARCHIVE.MAIN.ORDERS, 2",
    "\"v1.0\".main.orders, 3"
  })
  void aNameHasUpToThreeParts(String container, int rows) {
    assertRows(datastore, container, rows);
  }

  @Test
  void aTableWithADotInItsNameComesBeforeAnotherCatalogs() {
    assertRows(datastore, "archive.main.items", 5);
    assertRows(datastore, "\"Archive\".\"main\".\"items\"", 4);
  }

  @Test
  void aCatalogThatDoesNotExistHasNoTables() {
    assertFails(datastore, "other.main.orders", "There is no table or view");
  }

  @Test
  void aTablesNameHasItsCatalogUnlessThatIsTheConnectionsOwn() {
    List<String> names = List.of("shop.main.orders", "archive.main.ORDERS", "[v1.0].main.orders");

    assertThat(datastore.lookUp(names, new Cancellation()).orElseThrow().values())
        .containsExactlyInAnyOrder("main.orders", "Archive.main.orders", "\"v1.0\".main.orders");
  }

  @Test
  void theDialectsOwnSqlIsUsed() {
    Series invalid = Series.of(Metric.INVALID_COUNT, "code").given(List.of("[a-z]"));

    Reading reading = Targets.read(datastore, ReadTarget.named("archive.main.orders"), invalid);

    assertThat(reading.valueOf(invalid).orElseThrow().decimal()).isEqualByComparingTo("1");
  }

  @Test
  void readingsShareAPooledConnection() {
    assertRows(datastore, "orders", 1);
    int opened = AttachingConnector.CONNECTIONS_OPENED.get();

    assertRows(datastore, "orders", 1);

    assertThat(AttachingConnector.CONNECTIONS_OPENED).hasValue(opened);
  }
}
