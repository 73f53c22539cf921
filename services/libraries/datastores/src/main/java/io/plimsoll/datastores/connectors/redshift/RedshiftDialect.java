package io.plimsoll.datastores.connectors.redshift;

import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.warehouse.WarehouseDialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Amazon Redshift, through its own driver or PostgreSQL's. */
public final class RedshiftDialect extends WarehouseDialect {

  private static final String MAY_WRITE =
      """
      SELECT count(*) > 0 FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind = 'r' AND n.nspname !~ '^pg_' AND has_schema_privilege(n.oid, 'USAGE')
        AND (has_table_privilege(c.oid, 'INSERT') OR has_table_privilege(c.oid, 'DELETE'))
      """;

  public RedshiftDialect(DriverLogin login, QueryLimits limits) {
    super(
        login
            .withDefault("ApplicationName", TAG)
            .withDefault("databaseMetadataCurrentDbOnly", false),
        limits,
        new RedshiftCatalog());
  }

  @Override
  public String name() {
    return "redshift";
  }

  @Override
  protected void prepare(Connection connection) throws SQLException {
    execute(connection, "SET timezone TO 'UTC'");
    execute(connection, "SET statement_timeout TO " + limits.queryTimeout().toMillis());
    ifSupported(() -> execute(connection, "SET query_group TO '" + TAG + "'"));
    connection.setReadOnly(true);
    connection.setAutoCommit(false);
  }

  @Override
  public boolean isSuperuser(Connection connection) throws SQLException {
    return hasRow(
        connection, "SELECT 1 FROM pg_catalog.pg_user WHERE usename = current_user AND usesuper");
  }

  @Override
  public Optional<Boolean> mayWrite(SqlSession session) throws SQLException {
    return Optional.of(session.row(MAY_WRITE, row -> row.getBoolean(1)));
  }
}
