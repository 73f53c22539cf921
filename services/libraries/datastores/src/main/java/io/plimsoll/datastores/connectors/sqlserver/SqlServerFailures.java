package io.plimsoll.datastores.connectors.sqlserver;

import io.plimsoll.datastores.connectors.warehouse.WarehouseFailures;
import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;

/** SQL Server's failures, by their numbers. */
final class SqlServerFailures implements WarehouseFailures {

  @Override
  public DatabaseError errorOf(SQLException failure) {
    return switch (failure.getErrorCode()) {
      // Syntax, functions, names, and aggregates or conditions out of place.
      case 102, 105, 130, 147, 156, 174, 195, 207, 209, 1033, 4104, 4121, 4145, 8116, 8155, 8156 ->
          DatabaseError.REJECTED;
      case 208 -> DatabaseError.GONE;
      case 229, 230, 916 -> DatabaseError.FORBIDDEN;
      case 701, 8645 -> DatabaseError.OUT_OF_MEMORY;
      case 1205, 1222 -> DatabaseError.LOCKED;
      case 4060 -> DatabaseError.NO_SUCH_DATABASE;
      case 18456 -> DatabaseError.LOGIN_REFUSED;
      default -> WarehouseFailures.byState(failure);
    };
  }
}
