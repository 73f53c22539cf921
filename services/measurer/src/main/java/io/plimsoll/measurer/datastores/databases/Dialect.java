package io.plimsoll.measurer.datastores.databases;

import io.plimsoll.measurer.datastores.aggregates.Source;
import io.plimsoll.measurer.datastores.aggregates.Syntax;
import java.sql.Connection;
import java.sql.SQLException;

/** One database server, and only what sets its kind apart from the others. */
interface Dialect {
  /** Opens a connection in auto-commit mode, or gives up within a few seconds. */
  Connection connect() throws SQLException;

  boolean isSuperuser(Connection connection) throws SQLException;

  /**
   * The SQL that starts a read-only transaction, in UTC and within the time limits. It returns no
   * rows, and is sent together with the first query.
   */
  String begin();

  /** The SQL that rolls back, and forgets whatever the transaction left on the connection. */
  String end();

  Syntax syntax();

  Catalog catalog();

  /**
   * Has the database check a computed container's SELECT.
   *
   * @param withFields whether to find out its columns too
   */
  Source computed(Transaction transaction, String select, boolean withFields) throws SQLException;

  Fault faultOf(SQLException failure);

  /** What went wrong and what to do about it, in sentences that use none of the driver's text. */
  String explain(SQLException failure, String container);

  /** How far a failure reaches. */
  enum Fault {
    /** A name in the statement is not that of a table. */
    NO_SUCH_TABLE,
    /** The statement asks for something that cannot be had; another might succeed. */
    STATEMENT,
    MEMORY,
    CONNECTION,
    OTHER
  }
}
