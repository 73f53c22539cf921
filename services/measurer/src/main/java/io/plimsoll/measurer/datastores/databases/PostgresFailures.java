package io.plimsoll.measurer.datastores.databases;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Plimsoll's own sentence for each way in which PostgreSQL fails a reading. */
final class PostgresFailures {
  private PostgresFailures() {}

  static String explain(SQLException failure, String table) {
    String state = requireNonNullElse(failure.getSQLState(), "unknown");
    String sentence =
        failure instanceof ConnectionFailure ? ofLogin(state) : ofQuery(failure, state, table);
    return "%s (SQLSTATE %s).".formatted(sentence, state);
  }

  static Dialect.Fault faultOf(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "08006");
    return switch (state) {
      case "42P01", "3F000", "42809" -> Dialect.Fault.NO_SUCH_TABLE;
      // A parameter, a function called out of turn, a file that is missing, too much spilled.
      case "08P01", "55000", "58P01", "53400" -> Dialect.Fault.STATEMENT;
      case "53200" -> Dialect.Fault.MEMORY;
      case "08003", "08006", "57P01", "57P02", "57P05" -> Dialect.Fault.CONNECTION;
      // Connections, conflicts, resources, locks, cancellations and the server's own files.
      default ->
          state.matches("(08|40|53|55|57|58)...") ? Dialect.Fault.OTHER : Dialect.Fault.STATEMENT;
    };
  }

  private static String ofLogin(String state) {
    return switch (state) {
      case "28P01", "28000", "08004" ->
          "The database refused the login. Check the datastore's username and password, and that"
              + " the server admits this host";
      case "3D000" -> "The server has no such database. Check the datastore's url";
      case "42501" -> "The account may not connect to the database. Grant it CONNECT";
      case "53300" ->
          "The database has no connection to spare. Raise its limit, or lower the datastore's"
              + " max-connections";
      case "57P03" -> "The database is starting or stopping. Try again once it is up";
      default ->
          "Plimsoll cannot connect to the database. Check that it is running, and the host, port"
              + " and TLS settings in the datastore's url";
    };
  }

  private static String ofQuery(SQLException failure, String state, String table) {
    if (routine(failure).equals("check_enable_rls")) {
      return ("Row-level security could hide rows of %s, so a count would not be exact. Give the"
              + " account BYPASSRLS, or monitor a view that belongs to the table's owner")
          .formatted(table);
    }
    return switch (state) {
      case "42P01", "3F000" ->
          "%s, or a table that it reads, no longer exists. Check the name".formatted(table);
      case "42501" ->
          "The account may not read %s. Grant it SELECT on that, and USAGE on the schema"
              .formatted(table);
      case "57014" ->
          "Reading %s ran out of time or was cancelled. Raise the datastore's query-timeout"
              .formatted(table);
      case "55P03", "40P01" ->
          ("%s is locked by another transaction. Send the load event after the commit, or raise"
                  + " the datastore's lock-timeout")
              .formatted(table);
      case "25006" ->
          "%s tries to write, and Plimsoll only reads. Monitor a view or a SELECT without side effects"
              .formatted(table);
      case "08P01", "42P02" ->
          "%s has a parameter such as $1. Write its value into the SQL".formatted(table);
      case "55000" ->
          "%s is not ready to be read. If it is a materialized view, refresh it".formatted(table);
      case "40001" ->
          "The standby cancelled reading %s. Raise its max_standby_streaming_delay"
              .formatted(table);
      case "08003", "08006", "57P01", "57P02" ->
          "The connection was lost while reading %s. Check the database and the network"
              .formatted(table);
      default ->
          "The database raised an error while reading %s. Query it there to see the message"
              .formatted(table);
    };
  }

  /** The server function that failed, which unlike its message is never translated. */
  private static String routine(SQLException failure) {
    ServerErrorMessage message =
        failure instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
    return message == null ? "" : requireNonNullElse(message.getRoutine(), "");
  }
}
