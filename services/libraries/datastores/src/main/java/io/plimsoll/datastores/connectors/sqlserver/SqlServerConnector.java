package io.plimsoll.datastores.connectors.sqlserver;

import io.plimsoll.datastores.connectors.warehouse.WarehouseConnector;
import java.util.List;

/** Opens SQL Server and Azure SQL. */
public final class SqlServerConnector extends WarehouseConnector {

  public SqlServerConnector() {
    super(List.of("sqlserver", "mssql"), List.of("jdbc:sqlserver:"), SqlServerDialect::new);
  }
}
