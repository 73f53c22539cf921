package io.plimsoll.datastores.connectors.postgres;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.datastores.databases.ConnectionFailure;
import io.plimsoll.datastores.databases.DatabaseError;
import io.plimsoll.datastores.databases.Dialect;
import java.sql.SQLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Tells what PostgreSQL's failures are, with a sentence for those that only it has. */
final class PostgresFailures {
  private PostgresFailures() {}

  static String explain(SQLException failure, String container) {
    String state = requireNonNullElse(failure.getSQLState(), "unknown");
    String message =
        failure instanceof ConnectionFailure login
            ? ofLogin(login, state)
            : ofQuery(failure, state);
    return DatabaseError.explain(message, container, "SQLSTATE " + state);
  }

  static Dialect.FailureKind kindOf(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "08006");
    return switch (state) {
      case "42P01", "3F000", "42809" -> Dialect.FailureKind.NO_SUCH_TABLE;
      // A parameter, a function called out of turn, a file that is missing, too much spilled.
      case "08P01", "55000", "58P01", "53400" -> Dialect.FailureKind.STATEMENT;
      case "57014" -> Dialect.FailureKind.TIMEOUT;
      case "55P03", "40P01" -> Dialect.FailureKind.LOCKED;
      case "53200" -> Dialect.FailureKind.MEMORY;
      case "08003", "08006", "57P01", "57P02", "57P05" -> Dialect.FailureKind.CONNECTION;
      // Connections, conflicts, resources, shutdowns and the server's own files.
      default ->
          state.matches("(08|40|53|55|57|58)...")
              ? Dialect.FailureKind.OTHER
              : Dialect.FailureKind.STATEMENT;
    };
  }

  private static String ofLogin(ConnectionFailure failure, String state) {
    return switch (state) {
      case "28P01", "28000", "08004" -> DatabaseError.LOGIN_REFUSED.message();
      case "3D000" -> "The server has no such database. Check the datastore's url";
      case "42501" -> "The account may not connect to the database. Grant it CONNECT";
      case "53300" -> DatabaseError.NO_SPARE_CONNECTION.message();
      case "57P03" -> "The database is starting or stopping. Try again once it is up";
      default -> failure.fallback().message();
    };
  }

  private static String ofQuery(SQLException failure, String state) {
    if (routine(failure).equals("check_enable_rls")) {
      return "Row-level security could hide rows of %s, so a count would not be exact. Give the"
          + " account BYPASSRLS, or monitor a view that belongs to the table's owner";
    }
    return switch (state) {
      case "42P01", "3F000" -> DatabaseError.GONE.message();
      case "42501" -> DatabaseError.FORBIDDEN.message() + ", and USAGE on the schema";
      case "57014" -> DatabaseError.TIMED_OUT.message();
      case "55P03", "40P01" -> DatabaseError.LOCKED.message();
      case "25006" -> DatabaseError.WRITES.message();
      case "08P01", "42P02" -> "%s has a parameter such as $1. Write its value into the SQL";
      case "55000" -> "%s is not ready to be read. If it is a materialized view, refresh it";
      case "40001" -> "The standby cancelled reading %s. Raise its max_standby_streaming_delay";
      case "08003", "08006", "57P01", "57P02" -> DatabaseError.CONNECTION_LOST.message();
      default -> DatabaseError.RAISED.message();
    };
  }

  /** The server function that failed, which unlike its message is never translated. */
  private static String routine(SQLException failure) {
    ServerErrorMessage message =
        failure instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
    return message == null ? "" : requireNonNullElse(message.getRoutine(), "");
  }
}
