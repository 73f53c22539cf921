package io.plimsoll.testing;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An empty database of a test's own, on the PostgreSQL server that the environment names. */
public final class TestDatabase implements AutoCloseable {
  private static final String VARIABLE = "PLIMSOLL_TEST_POSTGRES_URL";
  private static final String PASSWORD = "reader-secret";

  /** That password, hashed once. The usual 4,096 rounds cost each connection 60 ms. */
  private static final String VERIFIER =
      "SCRAM-SHA-256$1:cGxpbXNvbGw=$C7jMAuCg0cRxa28ysxBwTR4sIrJHv4ry5D/gVk1ysrc="
          + ":0vjFKcnjQHo5ezNv6nv0DXgCu774JBUgwSFBFY6NeOU=";

  private final String serverUrl;
  private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");

  private TestDatabase(String serverUrl) {
    this.serverUrl = serverUrl;
  }

  public static boolean isAvailable() {
    return System.getenv(VARIABLE) != null;
  }

  /** Creates the database and a SELECT-only account, or skips the test if there is no server. */
  public static TestDatabase create() {
    String serverUrl = System.getenv(VARIABLE);
    assumeTrue(
        serverUrl != null,
        "Needs PostgreSQL: set " + VARIABLE + " to a superuser's JDBC URL, or run .ci/run");
    TestDatabase database = new TestDatabase(requireNonNull(serverUrl));
    run(
        database.serverUrl,
        "CREATE DATABASE " + database.name,
        "CREATE ROLE %s LOGIN PASSWORD '%s'".formatted(database.name, VERIFIER));
    database.execute(
        "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + database.name,
        "ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO " + database.name);
    return database;
  }

  /** The database's URL, with the superuser's credentials in it. */
  public String ownerUrl() {
    return serverUrl.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
  }

  /** The database's URL, without credentials. */
  public String url() {
    return ownerUrl().replaceFirst("\\?.*", "");
  }

  /** An account that can read every table that the owner creates, and do nothing else. */
  public String readerName() {
    return name;
  }

  public String readerPassword() {
    return PASSWORD;
  }

  /** Runs statements as the owner. */
  public void execute(String... statements) {
    run(ownerUrl(), statements);
  }

  /** Ends its connections and refuses new ones, or takes them again. */
  public void setReachable(boolean reachable) {
    run(serverUrl, "ALTER DATABASE %s ALLOW_CONNECTIONS %s".formatted(name, reachable));
    if (!reachable) {
      run(
          serverUrl,
          "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '" + name + "'");
    }
  }

  public Connection connectAsOwner() throws SQLException {
    return DriverManager.getConnection(ownerUrl());
  }

  @Override
  public void close() {
    run(serverUrl, "DROP DATABASE " + name + " WITH (FORCE)", "DROP ROLE " + name);
  }

  static void run(String url, String... statements) {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
