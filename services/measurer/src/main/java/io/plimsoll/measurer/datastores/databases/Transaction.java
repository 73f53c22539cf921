package io.plimsoll.measurer.datastores.databases;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A read-only transaction on a borrowed connection. Closing it rolls it back. */
final class Transaction implements AutoCloseable {
  private final ConnectionPool pool;
  private final Dialect dialect;
  private final Connection connection;

  private Transaction(ConnectionPool pool, Dialect dialect) throws SQLException {
    this.pool = pool;
    this.dialect = dialect;
    connection = pool.borrow();
  }

  /** Tries a second connection, since the pool does not test one that it has only just used. */
  static Transaction begin(ConnectionPool pool, Dialect dialect) throws SQLException {
    Transaction first = new Transaction(pool, dialect);
    try {
      return first.executeOrDiscard(dialect.begin());
    } catch (SQLException stale) {
      return new Transaction(pool, dialect).executeOrDiscard(dialect.begin());
    }
  }

  Connection connection() {
    return connection;
  }

  @Override
  public void close() {
    try {
      executeOrDiscard(dialect.end());
      connection.close();
    } catch (SQLException broken) {
      // The reading stands, and the server rolls back when the connection goes.
    }
  }

  private Transaction executeOrDiscard(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return this;
    } catch (SQLException e) {
      pool.discard(connection);
      throw e;
    }
  }
}
