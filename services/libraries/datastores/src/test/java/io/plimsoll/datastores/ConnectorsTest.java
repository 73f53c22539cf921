package io.plimsoll.datastores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.connectors.standard.StandardDialect;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.PostgresUrl;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectorsTest {
  private static final QueryLimits LIMITS =
      new QueryLimits(1, Duration.ofMinutes(1), Duration.ofMinutes(1));

  @TempDir private Path home;

  @ParameterizedTest
  @CsvSource({
    "shop?password=secret, must be a JDBC URL",
    "jdbc:mysql://monitor:secret@db/shop, must be a MySQL or MariaDB",
    "jdbc:mysql://db/shop;password=secret, must be a MySQL or MariaDB",
    "jdbc:mariadb://db:port/shop?password=secret, must be a MySQL or MariaDB",
    "jdbc:mariadb://db/shop?sslMode=secret, with valid options",
    "jdbc:sqlite:, must name a file",
    "jdbc:sqlite::memory:, must name a file",
    "jdbc:sqlite:shop.db?password=secret, no options",
    "jdbc:duckdb:md:secret, must name a file",
    "jdbc:duckdb:shop.db;token=secret, no options",
    "jdbc:oracle:thin:monitor/secret@db, starts with jdbc:oracle: and no JDBC driver accepts it",
    "jdbc:snowflake://acme/?password=secret, run 'plimsoll driver snowflake'",
    "jdbc:h2:mem:;PASSWORD=secret, Put the driver's jar in"
  })
  void aUrlThatCannotBeUsedIsRefusedWithoutBeingQuoted(String url, String problem) {
    assertThatThrownBy(() -> open(url))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("url ")
        .hasMessageContaining(problem)
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a b+c.db", "./a b+c.db?mode=ro", "HOME/a b+c.db", "file://HOME/a%20b+c.db"})
  void aFileIsNamedByAPathFromTheConfigurationOrByAUri(String path) {
    assertThat(DatabaseFile.named("jdbc:sqlite:" + path.replace("HOME", home.toString()), home))
        .isEqualTo(home.resolve("a b+c.db"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite:shop.db", "jdbc:duckdb:shop.db"})
  void aFileIsNeverCreatedAndOneOfAnotherKindIsRefused(String url) throws IOException {
    try (Datastore datastore = open(url)) {
      DatastoreContract.assertFails(datastore, "orders", "does not exist");
      assertThat(home).isEmptyDirectory();

      Files.writeString(home.resolve("shop.db"), "secret,b\n1,2\n".repeat(100));
      DatastoreContract.assertFails(datastore, "orders", "damaged, or of another kind");
    }
  }

  @Test
  void aServerThatIsDownFailsReadingsButNotOpening() throws IOException {
    int port;
    try (ServerSocket closedAtOnce =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      port = closedAtOnce.getLocalPort();
    }
    try (Datastore datastore = open("jdbc:mysql://127.0.0.1:" + port + "/shop?password=secret")) {
      DatastoreContract.assertFails(datastore, "orders", "cannot connect");
    }
  }

  @Test
  void aFailedCheckSpoilsNoOtherWhereAFailureEndsTheTransaction() throws SQLException {
    try (TestDatabase postgres = TestDatabase.create()) {
      postgres.execute("CREATE TABLE orders AS SELECT 1 AS id");
      String url = postgres.ownerUrl();
      Dialect standard = new StandardDialect(PostgresUrl.login(new Credentials(url, null, null)));
      try (Datastore datastore =
          new DatabaseDatastore("shop", standard, LIMITS, Clock.systemUTC(), new HashSet<>())) {
        Reading reading =
            Targets.read(
                datastore,
                ReadTarget.named("orders"),
                Series.ROW_COUNT,
                Series.ROW_COUNT.where("nite > 0"));

        assertThat(Targets.rowsOf(reading)).isEqualTo(1);
        assertThat(reading.firstError().orElseThrow()).contains("The filter is not valid", "nite");
      }
    }
  }

  @Test
  void aPooledConnectionStaysReadOnly() throws SQLException {
    try (TestDatabase postgres = TestDatabase.create()) {
      postgres.execute(
          "CREATE SEQUENCE ids; CREATE VIEW writing AS SELECT 1 WHERE nextval('ids') > 0");
      String url = postgres.ownerUrl();
      Dialect pooled = new StandardDialect(PostgresUrl.login(new Credentials(url, null, null)));
      try (Datastore datastore =
          new DatabaseDatastore("shop", pooled, LIMITS, Clock.systemUTC(), new HashSet<>())) {
        DatastoreContract.assertFails(datastore, "writing", "tries to write");
        DatastoreContract.assertFails(datastore, "writing", "tries to write");
      }
    }
  }

  private Datastore open(String url) {
    return new Connectors(
            new DatastoreFolders(home, home.resolve("plugins"), home.resolve("spill")))
        .openDatabase("shop", new Credentials(url, null, null), LIMITS, Clock.systemUTC());
  }
}
