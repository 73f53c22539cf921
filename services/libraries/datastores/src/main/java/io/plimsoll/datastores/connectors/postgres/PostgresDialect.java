package io.plimsoll.datastores.connectors.postgres;

import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableCatalog;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** PostgreSQL. */
public final class PostgresDialect implements Dialect {
  private static final String CONNECT_TIMEOUT_SECONDS = "5";

  /** Lets the server's own timeout, which has the better explanation, come first. */
  private static final Duration SOCKET_GRACE = Duration.ofSeconds(5);

  // READ COMMITTED, whatever the account's default: under an older snapshot a table that was just
  // truncated and reloaded looks empty. With row_security off, a policy fails the query instead of
  // hiding rows.
  private static final String BEGIN =
      """
      BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY;
      SET LOCAL statement_timeout = %s;
      SET LOCAL lock_timeout = %s;
      SET LOCAL TIME ZONE 'UTC';
      SET LOCAL row_security = off\
      """;

  private static final String WATCH_CLIENT = ";SET LOCAL client_connection_check_interval = '2s'";

  // Compiling a statement of hundreds of aggregates takes far longer than running it.
  private static final String NO_JIT = ";SET LOCAL jit = off";
  private static final int FIRST_WITH_JIT = 11;

  // Only some versions and systems can notice that the client has gone.
  private static final String SERVER =
      """
      SELECT current_setting('client_connection_check_interval', true) IS NOT NULL
        AND version() LIKE '%linux%',
        (SELECT n.nspname FROM pg_catalog.pg_extension e JOIN pg_catalog.pg_namespace n ON n.oid = e.extnamespace
         WHERE e.extname = 'timescaledb')
      """;

  private static final SqlSyntax SYNTAX = new PostgresSyntax();

  /** A SELECT can take on any role of which the account is a member, through set_config. */
  private static final String IS_SUPERUSER =
      """
      SELECT EXISTS (
        SELECT FROM pg_catalog.pg_roles
        WHERE pg_catalog.pg_has_role(session_user, oid, 'MEMBER')
          AND (rolsuper OR rolreplication OR rolname IN (
            'pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program',
            'rds_superuser', 'cloudsqlsuperuser', 'azure_pg_admin')))
      """;

  private static final String MAY_WRITE =
      """
      SELECT EXISTS (
        SELECT FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'f') AND n.nspname !~ '^pg_' AND has_schema_privilege(n.oid, 'USAGE')
          AND (has_table_privilege(c.oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(c.oid, 'INSERT, UPDATE')))
      """;

  private final PostgresStandby standby = new PostgresStandby();
  private final DriverLogin login;
  private final QueryLimits limits;
  private final String begin;

  /** The settings that this server has, and not every one does. */
  private volatile String optional = "";

  private volatile TableCatalog catalog = new PostgresCatalog();

  public PostgresDialect(DriverLogin login, QueryLimits limits) {
    this.limits = limits;
    begin = BEGIN.formatted(millis(limits.queryTimeout()), millis(limits.lockTimeout()));
    this.login =
        login
            .with("ApplicationName", "plimsoll")
            // Makes the driver send that name with the login, so that DISCARD ALL keeps it.
            .with("assumeMinServerVersion", "10")
            .with("connectTimeout", CONNECT_TIMEOUT_SECONDS)
            // Bounds the login; prepare() then raises it for queries.
            .with("socketTimeout", CONNECT_TIMEOUT_SECONDS)
            .with("tcpKeepAlive", true)
            // DISCARD ALL would drop prepared statements after each reading anyway.
            .with("prepareThreshold", 0)
            // In this mode the server itself refuses a second statement within a query.
            .with("preferQueryMode", "extended");
  }

  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public Connection connect() throws SQLException {
    return prepare(logIn());
  }

  /** Sends no statement yet. */
  Connection logIn() throws SQLException {
    return login.connect();
  }

  /** Closes the connection if that fails. */
  Connection prepare(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet server = statement.executeQuery(SERVER)) {
      server.next();
      optional =
          (server.getBoolean(1) ? WATCH_CLIENT : "")
              + (connection.getMetaData().getDatabaseMajorVersion() >= FIRST_WITH_JIT
                  ? NO_JIT
                  : "");
      String timescale = server.getString(2);
      catalog = timescale == null ? new PostgresCatalog() : new TimescaleCatalog(timescale);
      connection.setNetworkTimeout(Runnable::run, millis(limits.queryTimeout().plus(SOCKET_GRACE)));
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public Optional<Boolean> mayWrite(SqlSession session) throws SQLException {
    return Optional.of(session.row(MAY_WRITE, row -> row.getBoolean(1)));
  }

  @Override
  public boolean isSuperuser(Connection connection) throws SQLException {
    return isTrue(connection, IS_SUPERUSER);
  }

  @Override
  public Optional<TransactionSql> transactionSql() {
    return Optional.of(new TransactionSql(begin + optional, "ROLLBACK; DISCARD ALL"));
  }

  @Override
  public SqlSyntax syntax() {
    return SYNTAX;
  }

  @Override
  public TableCatalog catalog() {
    return catalog;
  }

  @Override
  public RowSource computedSource(
      ReadOnlyTransaction transaction, String select, boolean withColumns) throws SQLException {
    return PostgresSelect.source(transaction, select, withColumns);
  }

  @Override
  public void awaitReplay(ReadOnlyTransaction transaction, Instant loadedBy, Instant now)
      throws SQLException {
    standby.awaitReplay(transaction, loadedBy, now);
  }

  @Override
  public FailureKind kindOf(SQLException failure) {
    return PostgresFailures.kindOf(failure);
  }

  @Override
  public String explain(SQLException failure, String container) {
    return PostgresFailures.explain(failure, container);
  }

  private static boolean isTrue(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      return row.next() && row.getBoolean(1);
    }
  }

  /** Within the range that PostgreSQL accepts, in which zero would mean no limit. */
  private static int millis(Duration timeout) {
    return (int) Math.max(1, Math.min(timeout.toMillis(), Integer.MAX_VALUE));
  }
}
