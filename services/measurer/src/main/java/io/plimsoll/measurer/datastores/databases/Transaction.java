package io.plimsoll.measurer.datastores.databases;

import static java.util.Objects.requireNonNull;

import io.plimsoll.measurer.datastores.Cancellation;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.aggregates.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A read-only transaction on a borrowed connection. It begins in the round trip of its first
 * statement, and begins anew after one that failed. Closing it rolls it back.
 */
final class Transaction implements Session, AutoCloseable {
  /** A connection that breaks this soon was broken before: the pool tests only idle ones. */
  private static final Duration STALE_WITHIN = Duration.ofSeconds(1);

  private enum State {
    CLEAN,
    OPEN,
    FAILED
  }

  private interface Results<T> {
    T from(Statement statement) throws SQLException;
  }

  private final ConnectionPool pool;
  private final Dialect dialect;
  private final String subject;
  private final Cancellation cancellation;
  private Connection connection;
  private State state = State.CLEAN;

  /**
   * Borrows a connection.
   *
   * @param subject what is being read, for messages
   */
  Transaction(ConnectionPool pool, Dialect dialect, String subject, Cancellation cancellation)
      throws SQLException {
    this.pool = pool;
    this.dialect = dialect;
    this.subject = subject;
    this.cancellation = cancellation;
    connection = pool.borrow();
  }

  @Override
  public Syntax syntax() {
    return dialect.syntax();
  }

  @Override
  public <T> List<T> rows(String sql, RowReader<T> reader) throws SQLException {
    return send(sql, statement -> reader.readAll(nextRows(statement)));
  }

  @Override
  public void execute(String sql) throws SQLException {
    send(sql, statement -> true);
  }

  @Override
  public Optional<String> explainColumn(SQLException failure) {
    return dialect.faultOf(failure) == Dialect.Fault.STATEMENT
        ? Optional.of(dialect.explain(failure, subject))
        : Optional.empty();
  }

  @Override
  public boolean isOutOfMemory(SQLException failure) {
    return dialect.faultOf(failure) == Dialect.Fault.MEMORY;
  }

  /** The names of a query's columns. */
  List<String> labels(String sql) throws SQLException {
    return send(
        sql,
        statement -> {
          ResultSetMetaData columns = nextRows(statement).getMetaData();
          List<String> labels = new ArrayList<>();
          for (int i = 1; i <= columns.getColumnCount(); i++) {
            labels.add(columns.getColumnLabel(i));
          }
          return labels;
        });
  }

  /** Runs a query of Plimsoll's own and rolls back, all in one round trip. */
  <T> List<T> rowsAndEnd(String sql, RowReader<T> reader) throws SQLException {
    List<T> rows = rows(sql + ";" + dialect.end(), reader);
    state = State.CLEAN;
    return rows;
  }

  @Override
  public void close() {
    try {
      if (state != State.CLEAN) {
        try (Statement statement = connection.createStatement()) {
          statement.execute(dialect.end());
        }
      }
      connection.close();
    } catch (SQLException broken) {
      // The reading stands, and the server rolls back when the connection goes.
      pool.discard(connection);
    }
  }

  private <T> T send(String sql, Results<T> results) throws SQLException {
    boolean isFirst = state == State.CLEAN;
    long start = System.nanoTime();
    try {
      return sendOnce(sql, results);
    } catch (SQLException e) {
      if (!isFirst
          || dialect.faultOf(e) != Dialect.Fault.CONNECTION
          || System.nanoTime() - start > STALE_WITHIN.toNanos()
          || pool.isClosed()) {
        throw e;
      }
      pool.discard(connection);
      connection = pool.borrow();
      state = State.CLEAN;
      return sendOnce(sql, results);
    }
  }

  private <T> T sendOnce(String sql, Results<T> results) throws SQLException {
    String opening =
        switch (state) {
          case CLEAN -> dialect.begin() + ";";
          case OPEN -> "";
          case FAILED -> "ROLLBACK;" + dialect.begin() + ";";
        };
    // A plain statement, as a prepared one takes PostgreSQL's ? operator for a parameter.
    try (Statement statement = connection.createStatement()) {
      // Otherwise the driver rewrites whatever stands in braces.
      statement.setEscapeProcessing(false);
      Cancellation.Watch watch = cancellation.watch(new StatementStopper(connection, statement));
      try (watch) {
        state = State.FAILED;
        statement.execute(opening + sql);
        state = State.OPEN;
      }
      return results.from(statement);
    }
  }

  /** Passes over the statements that returned no rows. The statement closes what this returns. */
  private static ResultSet nextRows(Statement statement) throws SQLException {
    while (statement.getUpdateCount() >= 0) {
      statement.getMoreResults();
    }
    return requireNonNull(statement.getResultSet());
  }
}
