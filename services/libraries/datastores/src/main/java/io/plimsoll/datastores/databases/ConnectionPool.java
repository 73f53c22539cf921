package io.plimsoll.datastores.databases;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where a reading gets its connection, which it gives back by closing it. Connections are opened on
 * demand and dropped when idle, or at once if the dialect is not {@link Dialect#isPooled pooled}.
 */
final class ConnectionPool implements AutoCloseable {
  /** Hikari retries a refused connection for as long as one waits, so the wait is cut in slices. */
  private static final Duration WAIT_SLICE = Duration.ofMillis(250);

  private static final int MAX_WAIT_SLICES = 60;
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration VALIDATION_TIMEOUT = Duration.ofSeconds(2);

  private final String datastore;
  private final ConnectionFactory factory;
  private final boolean isPooled;
  private final int size;
  private volatile @Nullable HikariDataSource hikari;
  private volatile boolean closed;

  ConnectionPool(String datastore, Dialect dialect, int size) {
    this.datastore = datastore;
    this.size = size;
    factory = new ConnectionFactory(datastore, dialect);
    isPooled = dialect.isPooled();
  }

  Connection borrow() throws SQLException {
    if (!isPooled) {
      return factory.getConnection();
    }
    for (int slice = 0; slice < MAX_WAIT_SLICES && !closed; slice++) {
      if (hikari == null || !factory.isReachable()) {
        // Unlike Hikari, this fails at once and with the present reason if the database is down.
        try (Connection probe = factory.getConnection()) {
          startOnce(probe.isReadOnly(), probe.getAutoCommit());
        }
      }
      try {
        if (hikari != null) {
          return hikari.getConnection();
        }
      } catch (SQLTransientConnectionException stillConnecting) {
        // The next slice finds out whether an attempt has failed meanwhile.
      }
    }
    throw new ConnectionFailure(null, 0);
  }

  /** Drops a borrowed connection that broke, and the idle ones, which are likely to have too. */
  void discard(Connection broken) {
    if (hikari != null) {
      hikari.evictConnection(broken);
      hikari.getHikariPoolMXBean().softEvictConnections();
      return;
    }
    try {
      broken.close();
    } catch (SQLException alreadyGone) {
      // Nothing is left to close.
    }
  }

  /** Aborts the pooled connections in use, without waiting for their queries. */
  @Override
  public synchronized void close() {
    closed = true;
    if (hikari != null) {
      hikari.close();
    }
  }

  /** Hikari sets both modes on each connection, so it is given those that the dialect chose. */
  private synchronized void startOnce(boolean readOnly, boolean autoCommit) {
    if (hikari != null || closed) {
      return;
    }
    HikariConfig config = new HikariConfig();
    config.setPoolName("datastore-" + datastore);
    config.setDataSource(factory);
    config.setReadOnly(readOnly);
    config.setAutoCommit(autoCommit);
    config.setMaximumPoolSize(size);
    config.setMinimumIdle(0);
    config.setInitializationFailTimeout(-1);
    config.setIdleTimeout(IDLE_TIMEOUT.toMillis());
    config.setConnectionTimeout(WAIT_SLICE.toMillis());
    config.setValidationTimeout(VALIDATION_TIMEOUT.toMillis());
    config.setExceptionOverride(new NeverEvict());
    hikari = new HikariDataSource(config);
  }

  /** Hikari logs the error for which it evicts a connection, and that text can quote rows. */
  private static final class NeverEvict implements SQLExceptionOverride {
    @java.lang.Override
    public SQLExceptionOverride.Override adjudicate(SQLException failure) {
      return SQLExceptionOverride.Override.DO_NOT_EVICT;
    }
  }
}
