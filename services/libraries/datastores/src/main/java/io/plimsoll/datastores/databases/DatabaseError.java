package io.plimsoll.datastores.databases;

import io.plimsoll.core.input.Text;

/** Plimsoll's own sentence for each way in which a database fails a reading. */
public enum DatabaseError {
  UNREACHABLE(
      Dialect.FailureKind.OTHER,
      "Plimsoll cannot connect to the database. Check that it is running, and the host, port and TLS settings in the datastore's url"),
  UNTRUSTED(
      Dialect.FailureKind.OTHER,
      "The database's TLS certificate could not be verified. Name its authority's certificate in the datastore's url, and use the host name that it was issued for"),
  LOGIN_REFUSED(
      Dialect.FailureKind.OTHER,
      "The database refused the login. Check the datastore's username and password, and that the server admits this host"),
  NO_SUCH_DATABASE(
      Dialect.FailureKind.OTHER,
      "The server has no such database, or none that the account may use. Check the datastore's url"),
  NO_SPARE_CONNECTION(
      Dialect.FailureKind.OTHER,
      "The database has no connection to spare. Raise its limit, or lower the datastore's max-connections"),
  NO_FILE(
      Dialect.FailureKind.OTHER,
      "The database's file does not exist or may not be read. Check the datastore's url, and the rights of Plimsoll's user"),
  DAMAGED_FILE(
      Dialect.FailureKind.OTHER,
      "The database's file is damaged, or of another kind or version. Check the datastore's url"),
  NEEDS_RECOVERY(
      Dialect.FailureKind.OTHER,
      "The database's file cannot be read without writing beside it. Let Plimsoll's user write to its folder, or if a loader crashed, run that again"),
  BUSY(
      Dialect.FailureKind.BUSY,
      "The database's file is locked by a loader. Send the load event once the loader has let go of it, or raise the datastore's lock-timeout"),
  LOCKED(
      Dialect.FailureKind.LOCKED,
      "%s is locked by another transaction. Send the load event after the commit, or raise the datastore's lock-timeout"),
  TIMED_OUT(
      Dialect.FailureKind.TIMEOUT,
      "Reading %s ran out of time or was cancelled. Raise the datastore's query-timeout"),
  CONNECTION_LOST(
      Dialect.FailureKind.CONNECTION,
      "The connection was lost while reading %s. Check the database and the network"),
  OUT_OF_MEMORY(
      Dialect.FailureKind.MEMORY,
      "Reading %s needs more memory than the database has. Ask for less at once"),
  GONE(
      Dialect.FailureKind.NO_SUCH_TABLE,
      "%s, or a table that it reads, no longer exists. Check the name"),
  FORBIDDEN(Dialect.FailureKind.STATEMENT, "The account may not read %s. Grant it SELECT on that"),
  WRITES(
      Dialect.FailureKind.STATEMENT,
      "%s tries to write, and Plimsoll only reads. Monitor a view or a SELECT without side effects"),
  NOT_UNDERSTOOD(
      Dialect.FailureKind.STATEMENT,
      "The database does not accept the standard SQL that this needs of %s, or the account may not run it. Measure a view or a SELECT in the database's own SQL"),
  REJECTED(
      Dialect.FailureKind.STATEMENT,
      "The database does not accept the SQL for %s. If 'plimsoll doctor' finds no fault, run that SQL there to see why"),
  TOO_MANY_BYTES(
      Dialect.FailureKind.TIMEOUT,
      "Reading %s would scan more than the datastore's max-scan-gib. Raise that, or monitor a part of the table"),
  NO_COMPUTE(
      Dialect.FailureKind.OTHER,
      "The session has no warehouse to run on. Name one in the datastore's url, and grant the account's role USAGE on it"),
  OTHER_DIALECT(
      Dialect.FailureKind.OTHER,
      "The database does not accept the SQL with which its dialect starts a session. Check the datastore's dialect"),
  SETTINGS_REFUSED(
      Dialect.FailureKind.OTHER,
      "The account may not change its queries' settings. Give it readonly = 2 instead of 1"),
  RAISED(
      Dialect.FailureKind.STATEMENT,
      "The database raised an error while reading %s. Query it there to see the message");

  private final Dialect.FailureKind kind;
  private final String message;

  DatabaseError(Dialect.FailureKind kind, String message) {
    this.kind = kind;
    this.message = message;
  }

  public Dialect.FailureKind kind() {
    return kind;
  }

  /** With no full stop, and with {@code %s} for the container. */
  public String message() {
    return message;
  }

  public String explain(String container) {
    return message.formatted(Text.quoted(container)) + ".";
  }

  /** With the engine's code for it, such as "SQLSTATE 42000". */
  public String explain(String container, String code) {
    return explain(message, container, code);
  }

  /** The same, for a sentence that only one engine needs. */
  public static String explain(String message, String container, String code) {
    return "%s (%s).".formatted(message.formatted(Text.quoted(container)), code);
  }
}
