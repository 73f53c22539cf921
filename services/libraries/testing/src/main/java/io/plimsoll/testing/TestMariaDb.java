package io.plimsoll.testing;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.UUID;

/** An empty database of a test's own, on the MariaDB or MySQL server that the environment names. */
public final class TestMariaDb implements AutoCloseable {
  private static final String VARIABLE = "PLIMSOLL_TEST_MARIADB_URL";
  private static final String PASSWORD = "reader-secret";

  private final String serverUrl;
  private final String name = "test" + UUID.randomUUID().toString().replace("-", "").substring(8);

  private TestMariaDb(String serverUrl) {
    this.serverUrl = serverUrl;
  }

  /** Creates the database and a SELECT-only account, or skips the test if there is no server. */
  public static TestMariaDb create() {
    String serverUrl = System.getenv(VARIABLE);
    assumeTrue(
        serverUrl != null,
        "Needs MariaDB: set " + VARIABLE + " to root's JDBC URL, or run .ci/run");
    TestMariaDb database = new TestMariaDb(requireNonNull(serverUrl));
    TestDatabase.run(
        database.serverUrl,
        "CREATE DATABASE " + database.name + " CHARACTER SET utf8mb4",
        "CREATE USER %1$s IDENTIFIED BY '%2$s', %1$s@localhost IDENTIFIED BY '%2$s'"
            .formatted(database.name, PASSWORD),
        // An anonymous account on localhost would otherwise be matched first.
        "GRANT SELECT ON %1$s.* TO %1$s, %1$s@localhost".formatted(database.name));
    return database;
  }

  /** The database's URL, with root's credentials in it. */
  public String url() {
    return serverUrl.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
  }

  /** The name of the database, and of an account that can read it and do nothing else. */
  public String name() {
    return name;
  }

  public String readerPassword() {
    return PASSWORD;
  }

  /** Runs statements as root. */
  public void execute(String... statements) {
    TestDatabase.run(url(), statements);
  }

  @Override
  public void close() {
    TestDatabase.run(
        serverUrl, "DROP DATABASE " + name, "DROP USER %1$s, %1$s@localhost".formatted(name));
  }
}
