package io.plimsoll.datastores.databases;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;

/** A few connections, opened on demand and dropped when idle. */
final class ConnectionPool implements ConnectionSource {
  /** Hikari retries a refused connection for as long as one waits, so the wait is cut in slices. */
  private static final Duration WAIT_SLICE = Duration.ofMillis(250);

  private static final int MAX_WAIT_SLICES = 60;
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration VALIDATION_TIMEOUT = Duration.ofSeconds(2);

  private final ConnectionFactory connectionFactory;
  private final HikariDataSource pool;

  ConnectionPool(String datastore, ConnectionFactory connectionFactory, int size) {
    this.connectionFactory = connectionFactory;
    HikariConfig config = new HikariConfig();
    config.setPoolName("datastore-" + datastore);
    config.setDataSource(connectionFactory);
    config.setMaximumPoolSize(size);
    config.setMinimumIdle(0);
    config.setInitializationFailTimeout(-1);
    config.setIdleTimeout(IDLE_TIMEOUT.toMillis());
    config.setConnectionTimeout(WAIT_SLICE.toMillis());
    config.setValidationTimeout(VALIDATION_TIMEOUT.toMillis());
    config.setExceptionOverride(new NeverEvict());
    pool = new HikariDataSource(config);
  }

  @Override
  public Connection borrow() throws SQLException {
    for (int slice = 0; slice < MAX_WAIT_SLICES && !pool.isClosed(); slice++) {
      connectionFactory.requireReachable();
      try {
        return pool.getConnection();
      } catch (SQLTransientConnectionException stillConnecting) {
        // The next slice finds out whether an attempt has failed meanwhile.
      }
    }
    throw new ConnectionFailure(null, 0);
  }

  /** Drops a borrowed connection that broke, and the idle ones, which are likely to have too. */
  @Override
  public void discard(Connection broken) {
    pool.evictConnection(broken);
    pool.getHikariPoolMXBean().softEvictConnections();
  }

  /** Aborts the connections in use, without waiting for their queries. */
  @Override
  public void close() {
    pool.close();
  }

  /** Hikari logs the error for which it evicts a connection, and that text can quote rows. */
  private static final class NeverEvict implements SQLExceptionOverride {
    @java.lang.Override
    public SQLExceptionOverride.Override adjudicate(SQLException failure) {
      return SQLExceptionOverride.Override.DO_NOT_EVICT;
    }
  }
}
