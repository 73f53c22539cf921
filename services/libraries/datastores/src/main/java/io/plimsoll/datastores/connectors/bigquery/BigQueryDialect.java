package io.plimsoll.datastores.connectors.bigquery;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.warehouse.WarehouseDialect;
import io.plimsoll.datastores.databases.DriverLogin;
import java.sql.Connection;
import java.sql.SQLException;

/** BigQuery. The driver may log its properties, so the sign-in belongs in the URL. */
public final class BigQueryDialect extends WarehouseDialect {

  public BigQueryDialect(DriverLogin login, QueryLimits limits) {
    super(login, limits, new BigQueryCatalog());
    if (login.get("password").isPresent() && login.urlStartsWith("jdbc:bigquery:")) {
      throw new InvalidInputException(
          "password",
          "is not used by BigQuery. Put OAuthType=3 in the url for the default credentials, or OAuthType=0 with a key");
    }
    login.withDefault("Labels", "app=" + TAG).withDefault("MaximumBytesBilled", limits.scanBytes());
  }

  @Override
  public String name() {
    return "bigquery";
  }

  /** There is no session. This shows that the account may run jobs in the project, and is free. */
  @Override
  protected void prepare(Connection connection) throws SQLException {
    var unused = hasRow(connection, "SELECT 1");
  }
}
