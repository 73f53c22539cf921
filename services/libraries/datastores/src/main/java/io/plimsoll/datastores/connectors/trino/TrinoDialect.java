package io.plimsoll.datastores.connectors.trino;

import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.warehouse.WarehouseDialect;
import io.plimsoll.datastores.databases.DriverLogin;
import java.sql.Connection;
import java.sql.SQLException;

/** Trino. */
public final class TrinoDialect extends WarehouseDialect {

  public TrinoDialect(DriverLogin login, QueryLimits limits) {
    super(login.withDefault("source", TAG), limits, new TrinoCatalog());
    if (login.get("user").isEmpty() && !login.urlSets("user")) {
      login.remove("password").ifPresent(token -> login.withDefault("accessToken", token));
    }
  }

  @Override
  public String name() {
    return "trino";
  }

  /** The driver sends nothing before the first statement. Access control may refuse a limit. */
  @Override
  protected void prepare(Connection connection) throws SQLException {
    execute(connection, "SET TIME ZONE 'UTC'");
    if (connection.getCatalog() != null) {
      var unused = hasRow(connection, "SHOW SCHEMAS LIKE ''");
    }
    ifSupported(
        () ->
            execute(
                connection,
                "SET SESSION query_max_scan_physical_bytes = '%sB'".formatted(limits.scanBytes())));
  }
}
