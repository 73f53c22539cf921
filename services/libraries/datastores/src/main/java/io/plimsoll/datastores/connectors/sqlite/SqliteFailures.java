package io.plimsoll.datastores.connectors.sqlite;

import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;

/** Sorts SQLite's result codes. */
final class SqliteFailures {
  static final int CANNOT_OPEN = 14;

  private SqliteFailures() {}

  static String explain(SQLException failure, String container) {
    String message = String.valueOf(failure.getMessage());
    if (message.endsWith("(" + SqliteFunctions.NOT_A_NUMBER + ")")) {
      return "The column holds text among its numbers, as SQLite allows. Filter those rows out.";
    }
    if (message.endsWith("(" + SqliteFunctions.BACKTRACKS + ")")) {
      return "The regular expression backtracks too much. Write it without nested repetition.";
    }
    return errorOf(failure).explain(container, "SQLite error " + failure.getErrorCode());
  }

  static DatabaseError errorOf(SQLException failure) {
    return switch (failure.getErrorCode()) {
      case 3, 10, CANNOT_OPEN -> DatabaseError.NO_FILE;
      case 5, 6, 15 -> DatabaseError.BUSY;
      case 7, 13 -> DatabaseError.OUT_OF_MEMORY;
      case 8 -> DatabaseError.NEEDS_RECOVERY;
      case 9 -> DatabaseError.TIMED_OUT;
      case 11, 26 -> DatabaseError.DAMAGED_FILE;
      default -> DatabaseError.RAISED;
    };
  }
}
