package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.datastores.CapturedLog;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectingTest {
  @AutoClose private final CapturedLog log = new CapturedLog();

  @AfterEach
  void noCredentialOrUrlWasLogged() {
    assertThat(log.entries())
        .noneMatch(entry -> entry.contains("secret") || entry.contains("jdbc:"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "postgresql://monitor:secret@db/shop",
        "jdbc:postgresql://monitor:secret@db/shop",
        "jdbc:postgresql://db?password=secret",
        "jdbc:postgresql://db/shop/more?password=secret",
        "jdbc:postgresql://db/shop;password=secret",
        "jdbc:postgresql://db:99999/shop?password=secret",
        "jdbc:postgresql://db/shop?password=secret%",
        "jdbc:mysql://db/shop?password=secret"
      })
  void aMalformedUrlIsRefusedWithoutBeingQuoted(String url) {
    assertThatThrownBy(() -> open(url, null, null))
        .isInstanceOfSatisfying(
            InvalidInputException.class, e -> assertThat(e.field()).isEqualTo("url"))
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }

  @Test
  void aDatabaseThatIsDownFailsReadingsButNotOpening() throws IOException {
    String url;
    try (ServerSocket closedAtOnce = listen()) {
      url = urlOf(closedAtOnce);
    }
    try (Datastore datastore = open(url, "monitor", "secret")) {
      assertFails(datastore, "orders", "cannot connect", "SQLSTATE 08001");
    }
  }

  @Test
  void aServerThatNeverAnswersIsGivenUpOn() throws IOException {
    try (ServerSocket silent = listen();
        Datastore datastore = open(urlOf(silent), "monitor", "secret")) {
      assertFails(datastore, "orders", "cannot connect");
    }
  }

  @Test
  void aCertificateThatCannotBeVerifiedIsNamedAsTheCause(@TempDir Path folder) throws Exception {
    String tls = "?sslmode=verify-full&sslrootcert=" + folder.resolve("absent.crt");
    try (ServerSocket server = listen();
        Datastore datastore = open(urlOf(server) + tls, "monitor", "secret")) {
      FutureTask<byte[]> agreeingToTls =
          new FutureTask<>(
              () -> {
                try (Socket client = server.accept()) {
                  client.getInputStream().readNBytes(8);
                  client.getOutputStream().write('S');
                  return client.getInputStream().readAllBytes();
                }
              });
      new Thread(agreeingToTls).start();

      assertFails(datastore, "orders", "certificate could not be verified");
      assertThat(agreeingToTls.get(1, TimeUnit.MINUTES)).as("sent in the clear").isEmpty();
    }
  }

  /** As the two drivers and the JDK word them. */
  @ParameterizedTest
  @CsvSource({
    "UNTRUSTED, with a Self signed certificates. Either set sslMode=trust",
    "UNTRUSTED, SSL hostname verification failed : DNS host db",
    "UNTRUSTED, unable to find valid certification path to requested target",
    "UNTRUSTED, The hostname db could not be verified by hostnameverifier PgjdbcHostnameVerifier.",
    "UNREACHABLE, Connection to certificates:5432 refused.",
    "UNREACHABLE,"
  })
  void aDriversWordsDecideWhatItsCodesLeaveOpen(DatabaseError expected, String words) {
    ConnectionFailure failure =
        ConnectionFailure.of(new SQLException("secret", "08000", new IOException(words)));

    assertThat(failure.fallback()).isEqualTo(expected);
    assertThat((Throwable) failure).hasMessage("Could not connect").hasNoCause();
  }

  @Test
  void aWrongPasswordOrDatabaseHasItsOwnSentence() {
    try (TestDatabase database = TestDatabase.create();
        Datastore wrongPassword = open(database.url(), database.readerName(), "wrong-secret");
        Datastore wrongDatabase =
            open(database.url() + "_gone", database.readerName(), database.readerPassword())) {
      assertFails(wrongPassword, "orders", "refused the login", "SQLSTATE 28P01");
      assertFails(wrongDatabase, "orders", "no such database", "SQLSTATE 3D000");
    }
  }

  @Test
  void onlyASuperuserDrawsAWarningAndOnlyOnce() {
    try (TestDatabase database = TestDatabase.create();
        Datastore owner = open(database.ownerUrl(), null, null);
        Datastore reader =
            open(database.ownerUrl(), database.readerName(), database.readerPassword())) {
      database.execute("CREATE TABLE orders ()");
      assertRows(reader, "orders", 0);
      assertThat(log.entries()).noneMatch(entry -> entry.contains("superuser"));

      assertRows(owner, "orders", 0);
      assertRows(owner, "orders", 0);
      assertThat(log.entries()).filteredOn(entry -> entry.contains("superuser")).hasSize(1);
    }
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
  }

  private static String urlOf(ServerSocket server) {
    return "jdbc:postgresql://127.0.0.1:" + server.getLocalPort() + "/shop";
  }

  private static Datastore open(String url, String username, String password) {
    QueryLimits limits = new QueryLimits(2, Duration.ofMinutes(5), Duration.ofMinutes(5));
    return PostgresFixture.open(
        new Credentials(url, username, password), limits, Clock.systemUTC());
  }
}
