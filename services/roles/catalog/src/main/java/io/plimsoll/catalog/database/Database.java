package io.plimsoll.catalog.database;

import com.zaxxer.hikari.HikariDataSource;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import io.micrometer.core.instrument.Counter;
import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.metrics.ServiceMeter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Runs reads and transactions. */
public final class Database implements AutoCloseable {
  /** PostgreSQL ends one of two transactions that deadlock; the survivor then finishes. */
  private static final FailsafeExecutor<Object> PAST_DEADLOCKS =
      Failsafe.with(
          RetryPolicy.builder()
              .handleIf(failure -> sqlState(failure).startsWith("40"))
              .withMaxRetries(3)
              .build());

  private final CatalogDialect engine;
  private final HikariDataSource pool;
  private final Jdbi jdbi;

  /**
   * SQLite has one writer, and makes the others sleep and retry. A lock lets them queue instead.
   */
  private final Lock soleWriter = new ReentrantLock(true);

  private final GroupCommit groupCommit = new GroupCommit(this);

  private Database(CatalogDialect engine, HikariDataSource pool) {
    this.engine = engine;
    this.pool = pool;
    Counter statements = ServiceMeter.CATALOG_STATEMENTS.counter();
    this.jdbi =
        Jdbi.create(pool)
            .registerArgument(new PlainArguments())
            .setSqlLogger(
                new SqlLogger() {
                  @Override
                  public void logBeforeExecution(StatementContext context) {
                    statements.increment();
                  }
                });
    if (engine == CatalogDialect.SQLITE) {
      jdbi.setStatementBuilderFactory(new SqliteStatementCache());
    }
  }

  /**
   * Connects, and brings the schema up to date.
   *
   * @throws DependencyUnavailableException if its server is down or starting
   */
  public static Database open(Credentials credentials) {
    CatalogDialect engine = CatalogDialect.of(credentials.url());
    HikariDataSource pool = engine.pool(credentials);
    try {
      Flyway.configure(Database.class.getClassLoader())
          .dataSource(pool)
          .locations("classpath:catalog/migrations")
          .failOnMissingLocations(true)
          .placeholders(engine.types())
          .load()
          .migrate();
    } catch (FlywayException e) {
      pool.close();
      String state = sqlState(e);
      String cause =
          state.isEmpty()
              ? String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              : "SQLSTATE " + state;
      throw new InvalidInputException(
          "plimsoll.catalog.url",
          "must name an empty database, or Plimsoll's own, that its account can write to ("
              + cause
              + ")");
    }
    return new Database(engine, pool);
  }

  /**
   * For new connections. Those that are open stay, since the database may not know the account yet.
   */
  public void signInAs(Credentials credentials) {
    if (pool.getDataSource() instanceof PGSimpleDataSource first) {
      // These override what the URL gives, and what is not set falls back on that.
      pool.setCredentials(
          com.zaxxer.hikari.util.Credentials.of(
              Optional.ofNullable(credentials.username()).orElseGet(first::getUser),
              Optional.ofNullable(credentials.password()).orElseGet(first::getPassword)));
    }
  }

  public <T> T read(Function<Handle, T> work) {
    return jdbi.withHandle(work::apply);
  }

  /**
   * Commits what the work did, or nothing if it throws. The work may be run more than once.
   * Verdicts may have to wait for it, so work that grows with the number of containers is to be cut
   * into slices.
   */
  public <T> T transaction(Function<Handle, T> work) {
    if (engine == CatalogDialect.POSTGRESQL) {
      return PAST_DEADLOCKS.get(() -> jdbi.inTransaction(work::apply));
    }
    soleWriter.lock();
    try {
      return jdbi.inTransaction(work::apply);
    } finally {
      soleWriter.unlock();
    }
  }

  /**
   * As {@link #transaction}, for short work that many callers have at once. It may run on another
   * caller's thread, and must not be called inside a transaction.
   */
  public <T> T shortTransaction(Function<Handle, T> work) {
    return engine == CatalogDialect.SQLITE ? groupCommit.run(work) : transaction(work);
  }

  /** Does the work in a transaction, and undoes it. */
  public <T> T undone(Function<Handle, T> work) {
    return transaction(
        handle -> {
          handle.savepoint("before_undone");
          T result = work.apply(handle);
          handle.rollbackToSavepoint("before_undone");
          return result;
        });
  }

  /** Reads everything as it was at the work's first statement, and holds up no writer. */
  public <T> T snapshot(Function<Handle, T> work) {
    try (Handle handle = jdbi.open()) {
      engine.beginSnapshot(handle);
      try {
        return work.apply(handle);
      } finally {
        engine.endSnapshot(handle);
      }
    }
  }

  /** The last id that a table has given out, or 0. */
  public long lastId(String table) {
    return read(handle -> engine.lastId(handle, table));
  }

  public void setLastId(Handle handle, String table, long id) {
    engine.setLastId(handle, table, id);
  }

  /** Runs work that no two replicas may do at once. Only PostgreSQL can have replicas. */
  <T> T onOneReplica(Function<Handle, T> work) {
    if (engine == CatalogDialect.SQLITE) {
      return read(work);
    }
    return transaction(
        handle -> {
          handle.execute("SELECT pg_advisory_xact_lock(hashtext('plimsoll.outbox'))");
          return work.apply(handle);
        });
  }

  /**
   * Whether the pool holds any. Unlike a read, which can wait seconds for one, it answers at once.
   */
  public boolean hasConnections() {
    return !pool.isClosed() && pool.getHikariPoolMXBean().getTotalConnections() > 0;
  }

  public boolean isReachable() {
    try (Connection connection = pool.getConnection()) {
      return connection.isValid(2);
    } catch (SQLException e) {
      return false;
    }
  }

  /** Reads a column that holds epoch milliseconds, or NULL. */
  public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
    return row.getObject(column) == null ? null : Instant.ofEpochMilli(row.getLong(column));
  }

  /** The SQLSTATE behind a failure, or nothing. */
  public static String sqlState(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql && sql.getSQLState() != null) {
        return sql.getSQLState();
      }
    }
    return "";
  }

  @Override
  public void close() {
    pool.close();
  }
}
