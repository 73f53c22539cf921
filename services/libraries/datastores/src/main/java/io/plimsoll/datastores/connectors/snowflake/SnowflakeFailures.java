package io.plimsoll.datastores.connectors.snowflake;

import io.plimsoll.datastores.connectors.warehouse.WarehouseFailures;
import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;

/** Snowflake's failures, by their numbers. */
final class SnowflakeFailures implements WarehouseFailures {

  @Override
  public DatabaseError errorOf(SQLException failure) {
    int code = failure.getErrorCode();
    return switch (code) {
      case 604, 630 -> DatabaseError.TIMED_OUT;
      case 606 -> DatabaseError.NO_COMPUTE;
      // It does not tell a table that is missing from one that is forbidden.
      case 2003 -> DatabaseError.GONE;
      case 3001 -> DatabaseError.FORBIDDEN;
      // The network, and a session that has expired.
      case 200015, 390111, 390112, 390114 -> DatabaseError.CONNECTION_LOST;
      // A private key that cannot be read.
      case 200045 -> DatabaseError.LOGIN_REFUSED;
      default ->
          code >= 390_000 && code < 395_000
              ? DatabaseError.LOGIN_REFUSED
              : WarehouseFailures.byState(failure);
    };
  }

  /** The first line only says that it is a compilation error. */
  @Override
  public String words(String message) {
    return message
        .replaceFirst("^SQL compilation error:( error line \\d+ at position \\d+)?", "")
        .replace('\n', ' ');
  }
}
