package io.plimsoll.datastores.connectors.warehouse;

import io.plimsoll.datastores.connectors.standard.StandardDialect;
import io.plimsoll.datastores.databases.DatabaseError;
import java.io.IOException;
import java.sql.SQLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tells what one engine's failures are. */
public interface WarehouseFailures {

  /**
   * {@link DatabaseError#REJECTED} and {@link DatabaseError#GONE} are only for failures that come
   * before any row is read, since their text may be shown.
   */
  DatabaseError errorOf(SQLException failure);

  /** The part of such a failure's text that is about the statement. */
  default String words(String message) {
    return message.lines().findFirst().orElse("");
  }

  /** For a failure that the engine has no code of its own for. */
  static DatabaseError byState(SQLException failure) {
    DatabaseError standard = StandardDialect.errorOf(failure);
    if (standard == DatabaseError.NOT_UNDERSTOOD) {
      return DatabaseError.REJECTED;
    }
    if (String.valueOf(failure.getSQLState()).startsWith("28")) {
      return DatabaseError.LOGIN_REFUSED;
    }
    return ExceptionUtils.indexOfType(failure, IOException.class) >= 0
        ? DatabaseError.CONNECTION_LOST
        : standard;
  }
}
