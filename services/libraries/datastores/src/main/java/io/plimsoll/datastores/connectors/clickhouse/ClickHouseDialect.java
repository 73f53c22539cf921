package io.plimsoll.datastores.connectors.clickhouse;

import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.warehouse.WarehouseDialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * ClickHouse. It has no sessions over HTTP, so the driver sends the settings with each statement.
 */
public final class ClickHouseDialect extends WarehouseDialect {

  private static final String SETTING = "clickhouse_setting_";

  /** The grants with which a table function reads files or other servers. */
  private static final Pattern REACHES_OUTSIDE =
      Pattern.compile(
          "GRANT .*\\b(ALL|SOURCES|FILE|URL|REMOTE|READ)\\b.* ON (\\*\\.\\*|\\*|FILE|URL|REMOTE) TO ");

  private static final Pattern WRITES =
      Pattern.compile("GRANT .*\\b(ALL|INSERT|ALTER|DROP|TRUNCATE)\\b.* ON ");

  public ClickHouseDialect(DriverLogin login, QueryLimits limits) {
    super(login, limits, new ClickHouseCatalog());
    login
        .withDefault("socket_timeout", limits.queryTimeout().plusSeconds(5).toMillis())
        .withDefault(SETTING + "log_comment", TAG)
        .withDefault(SETTING + "max_bytes_to_read", limits.scanBytes())
        .withDefault(SETTING + "max_execution_time", timeoutSeconds())
        // Otherwise a count includes replaced rows until a merge happens to drop them.
        .withDefault(SETTING + "final", 1)
        .with(SETTING + "readonly", 2)
        .with(SETTING + "session_timezone", "UTC")
        .with(SETTING + "prefer_column_name_to_alias", 1)
        .with(SETTING + "count_distinct_implementation", "uniqExact")
        .with(SETTING + "transform_null_in", 0)
        .with(SETTING + "max_query_size", 16 << 20)
        .with(SETTING + "max_ast_elements", 1_000_000)
        // The other mode answers from the rows that it has read so far.
        .with(SETTING + "read_overflow_mode", "throw")
        .with(SETTING + "timeout_overflow_mode", "throw")
        .with(SETTING + "group_by_overflow_mode", "throw")
        .with(SETTING + "cancel_http_readonly_queries_on_client_close", 1);
  }

  @Override
  public String name() {
    return "clickhouse";
  }

  /** Shows that the server takes the account, the database and the settings. */
  @Override
  protected void prepare(Connection connection) throws SQLException {
    var unused = hasRow(connection, "SELECT currentDatabase()");
  }

  @Override
  public boolean isSuperuser(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet grants = statement.executeQuery("SHOW GRANTS FINAL")) {
      return matching(REACHES_OUTSIDE).readAll(grants).contains(true);
    }
  }

  @Override
  public Optional<Boolean> mayWrite(SqlSession session) throws SQLException {
    return Optional.of(session.rows("SHOW GRANTS FINAL", matching(WRITES)).contains(true));
  }

  private static SqlSession.RowReader<Boolean> matching(Pattern grant) {
    return row -> grant.matcher(row.getString(1)).lookingAt();
  }
}
