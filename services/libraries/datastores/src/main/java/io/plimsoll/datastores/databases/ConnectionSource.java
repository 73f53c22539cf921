package io.plimsoll.datastores.databases;

import java.sql.Connection;
import java.sql.SQLException;

/** Where a reading gets its connection, which it gives back by closing it. */
interface ConnectionSource extends AutoCloseable {
  Connection borrow() throws SQLException;

  /** Gives back a connection that broke. */
  void discard(Connection broken);

  @Override
  void close();

  /** A connection for each reading, so that no lock or setting outlasts one. */
  record Unpooled(ConnectionFactory connector) implements ConnectionSource {
    @Override
    public Connection borrow() throws SQLException {
      return connector.getConnection();
    }

    @Override
    public void discard(Connection broken) {
      try {
        broken.close();
      } catch (SQLException alreadyGone) {
        // Nothing is left to close.
      }
    }

    @Override
    public void close() {}
  }
}
