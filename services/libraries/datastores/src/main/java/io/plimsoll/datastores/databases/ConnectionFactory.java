package io.plimsoll.datastores.databases;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens connections. It remembers whether the last attempt worked. */
final class ConnectionFactory implements DataSource {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectionFactory.class);

  private final String datastore;
  private final Dialect dialect;
  private final AtomicBoolean checked = new AtomicBoolean();
  private volatile boolean reachable;

  ConnectionFactory(String datastore, Dialect dialect) {
    this.datastore = datastore;
    this.dialect = dialect;
  }

  boolean isReachable() {
    return reachable;
  }

  @Override
  public Connection getConnection() throws SQLException {
    try {
      Connection connection = dialect.connect();
      warnOfSuperuser(connection);
      reachable = true;
      return connection;
    } catch (SQLException e) {
      reachable = false;
      throw ConnectionFailure.of(e);
    }
  }

  @Override
  public Connection getConnection(String username, String password) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  private void warnOfSuperuser(Connection connection) throws SQLException {
    try {
      if (!checked.getAndSet(true) && dialect.isSuperuser(connection)) {
        LOG.warn(
            "Datastore {} is read as a superuser. Give Plimsoll an account that can only SELECT.",
            datastore);
      }
    } catch (SQLException e) {
      checked.set(false);
      connection.close();
      throw e;
    }
  }

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter writer) {}

  @Override
  public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }
}
