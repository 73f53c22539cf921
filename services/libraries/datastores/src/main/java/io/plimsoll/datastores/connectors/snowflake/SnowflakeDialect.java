package io.plimsoll.datastores.connectors.snowflake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.warehouse.WarehouseDialect;
import io.plimsoll.datastores.databases.ConnectionFailure;
import io.plimsoll.datastores.databases.DatabaseError;
import io.plimsoll.datastores.databases.DriverLogin;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;

/** Snowflake. */
public final class SnowflakeDialect extends WarehouseDialect {

  private static final String SESSION =
      """
      ALTER SESSION SET TIMEZONE = 'UTC', QUERY_TAG = '%s', STATEMENT_TIMEOUT_IN_SECONDS = %s,
        ABORT_DETACHED_QUERY = TRUE, TIMESTAMP_INPUT_FORMAT = 'AUTO', DATE_INPUT_FORMAT = 'AUTO',
        DATE_OUTPUT_FORMAT = 'YYYY-MM-DD', TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF9', ROWS_PER_RESULTSET = 0,
        TIMESTAMP_NTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9',
        TIMESTAMP_LTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZHTZM',
        TIMESTAMP_TZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZHTZM'\
      """;

  private final boolean namesDatabase;

  /** The password may be a private key in PEM, or a programmatic access token. */
  public SnowflakeDialect(DriverLogin login, QueryLimits limits) {
    super(login, limits, new SnowflakeCatalog());
    namesDatabase = login.urlSets("db") || login.urlSets("database");
    String password = login.get("password").orElse("").strip();
    if (password.startsWith("-----BEGIN")) {
      var unused = login.remove("password");
      login.withDefault(
          "private_key_base64", Base64.getEncoder().encodeToString(password.getBytes(UTF_8)));
    }
  }

  @Override
  public String name() {
    return "snowflake";
  }

  /** A login to a database that does not exist succeeds, and leaves the session without one. */
  @Override
  protected void prepare(Connection connection) throws SQLException {
    if (namesDatabase && connection.getCatalog() == null) {
      throw new ConnectionFailure(null, 0, DatabaseError.NO_SUCH_DATABASE);
    }
    execute(connection, SESSION.formatted(TAG, timeoutSeconds()));
  }
}
