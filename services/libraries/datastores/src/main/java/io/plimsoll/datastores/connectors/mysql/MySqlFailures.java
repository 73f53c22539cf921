package io.plimsoll.datastores.connectors.mysql;

import io.plimsoll.datastores.databases.ConnectionFailure;
import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;

/** Sorts the error numbers of MySQL and MariaDB. Most of them share one SQLSTATE. */
final class MySqlFailures {
  private MySqlFailures() {}

  static String explain(SQLException failure, String container) {
    String code =
        failure.getErrorCode() > 0
            ? "error " + failure.getErrorCode()
            : "SQLSTATE " + failure.getSQLState();
    if (failure instanceof ConnectionFailure && "S1009".equals(failure.getSQLState())) {
      return "The server takes this account's password only over TLS. Add sslMode to the datastore's url.";
    }
    return errorOf(failure).explain(container, code);
  }

  static DatabaseError errorOf(SQLException failure) {
    if (failure instanceof ConnectionFailure login) {
      return ofLogin(login);
    }
    return switch (failure.getErrorCode()) {
      case 1049, 1146, 1356 -> DatabaseError.GONE;
      case 1044, 1142, 1143, 1227, 1370 -> DatabaseError.FORBIDDEN;
      case 1205, 1213 -> DatabaseError.LOCKED;
      case 1317, 1969, 3024 -> DatabaseError.TIMED_OUT;
      case 1037, 1038, 1041, 1114 -> DatabaseError.OUT_OF_MEMORY;
      case 1290, 1295, 1568, 1792, 3954 -> DatabaseError.WRITES;
      case 1053, 1927 -> DatabaseError.CONNECTION_LOST;
      default ->
          String.valueOf(failure.getSQLState()).startsWith("08")
              ? DatabaseError.CONNECTION_LOST
              : DatabaseError.RAISED;
    };
  }

  private static DatabaseError ofLogin(ConnectionFailure failure) {
    return switch (failure.getErrorCode()) {
      case 1045, 1130, 1698, 1820, 1862, 3118, 4151 -> DatabaseError.LOGIN_REFUSED;
      case 1044, 1049 -> DatabaseError.NO_SUCH_DATABASE;
      case 1040, 1203, 1226 -> DatabaseError.NO_SPARE_CONNECTION;
      default -> failure.fallback();
    };
  }
}
