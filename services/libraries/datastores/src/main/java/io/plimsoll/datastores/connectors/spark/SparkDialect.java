package io.plimsoll.datastores.connectors.spark;

import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.warehouse.WarehouseDialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.sql.SelectChecks;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Spark SQL, on a Thrift server or in Databricks. */
public final class SparkDialect extends WarehouseDialect {

  private final boolean isDatabricks;

  public SparkDialect(DriverLogin login, QueryLimits limits) {
    super(login, limits, new SparkCatalog());
    isDatabricks = login.urlStartsWith("jdbc:databricks:");
    if (isDatabricks) {
      login.withDefault("UserAgentEntry", TAG).withDefault("query_tags", "app:" + TAG);
      // This mechanism takes the password for a personal access token.
      login
          .get("password")
          .ifPresent(token -> login.withDefault("AuthMech", 3).withDefault("UID", "token"));
    }
  }

  @Override
  public String name() {
    return "spark";
  }

  /**
   * Spark would otherwise put the server's variables in place of ${env:NAME}, even between quotes.
   */
  @Override
  protected void prepare(Connection connection) throws SQLException {
    execute(connection, "SET TIME ZONE 'UTC'");
    ifSupported(() -> execute(connection, "SET spark.sql.variable.substitute = false"));
  }

  /** A warehouse that has stopped takes minutes to start. */
  @Override
  protected Duration connectTimeout() {
    return isDatabricks
        ? super.connectTimeout().plus(limits.queryTimeout())
        : super.connectTimeout();
  }

  /**
   * Where substitution cannot be turned off, it would change the text after it has been checked.
   */
  @Override
  protected String checked(String sql) {
    if (sql.contains("${")) {
      throw SelectChecks.invalid("Spark would take '${' for a variable");
    }
    return super.checked(sql);
  }

  /** A session remembers the files that it found in a table, and would not see the next load's. */
  @Override
  public boolean isPooled() {
    return false;
  }

  /** On a Thrift server, any SELECT can read the server's files and call its Java classes. */
  @Override
  public boolean isSuperuser(Connection connection) {
    return !isDatabricks;
  }
}
