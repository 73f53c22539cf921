package io.plimsoll.measurer.datastores.databases;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** One database server, and only what sets its kind apart from the others. */
interface Dialect {
  /** Opens a connection in auto-commit mode, or gives up within a few seconds. */
  Connection connect() throws SQLException;

  boolean isSuperuser(Connection connection) throws SQLException;

  /** The SQL that starts a read-only transaction, in UTC and within the time limits. */
  String begin();

  /** The SQL that rolls back, and forgets whatever the transaction left on the connection. */
  String end();

  String quote(String identifier);

  /**
   * The tables and views that a name may mean: at least its exact match, or if it has none, all
   * that match it ignoring case.
   */
  List<TableName> candidates(Connection connection, TableName name) throws SQLException;

  /** What went wrong and what to do about it, in sentences that use none of the driver's text. */
  String explain(SQLException failure, String container);
}
