package io.plimsoll.datastores.databases;

import static java.util.Objects.requireNonNull;

import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.aggregates.SqlSession;
import io.plimsoll.datastores.aggregates.SqlSyntax;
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
 * A read-only transaction on a borrowed connection. Closing it rolls it back. On a pooled
 * connection it begins in the round trip of its first statement, and begins anew after one that
 * failed.
 */
public final class ReadOnlyTransaction implements SqlSession, AutoCloseable {
  /** A connection that breaks this soon was broken before: the pool tests only idle ones. */
  private static final Duration STALE_WITHIN = Duration.ofSeconds(1);

  private enum State {
    CLEAN,
    OPEN,
    FAILED
  }

  /** Something done through the driver. */
  public interface Call<A, T> {
    T with(A argument) throws SQLException;
  }

  private final ConnectionSource connections;
  private final Dialect dialect;
  private final String subject;
  private final DatabaseTimeouts timeouts;
  private Connection connection;
  private State state = State.CLEAN;

  /**
   * Borrows a connection.
   *
   * @param subject what is being read, for messages
   */
  ReadOnlyTransaction(
      ConnectionSource connections, Dialect dialect, String subject, DatabaseTimeouts timeouts)
      throws SQLException {
    this.connections = connections;
    this.dialect = dialect;
    this.subject = subject;
    this.timeouts = timeouts;
    connection = timeouts.whileBusy(dialect, connections::borrow);
  }

  @Override
  public SqlSyntax syntax() {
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
    Dialect.Fault fault = dialect.faultOf(failure);
    // A filter can name a table too.
    return fault == Dialect.Fault.STATEMENT || fault == Dialect.Fault.NO_SUCH_TABLE
        ? Optional.of(dialect.explain(failure, subject))
        : Optional.empty();
  }

  @Override
  public boolean isOutOfMemory(SQLException failure) {
    return dialect.faultOf(failure) == Dialect.Fault.MEMORY;
  }

  /** Runs a query for what the driver says of its columns. */
  public <T> T columns(String sql, Call<ResultSetMetaData, T> reader) throws SQLException {
    return send(sql, statement -> reader.with(nextRows(statement).getMetaData()));
  }

  /** Asks the driver for something other than rows, within the same limits. */
  public <T> T ask(Call<Connection, T> seriesRequest) throws SQLException {
    return watched(statement -> seriesRequest.with(connection));
  }

  /** Runs a query again and again until its row passes a test. False if time runs out first. */
  public boolean await(String sql, RowReader<Boolean> test) throws SQLException {
    return timeouts.until(() -> row(sql, test));
  }

  /** The names of a query's columns. */
  public List<String> labels(String sql) throws SQLException {
    return columns(
        sql,
        columns -> {
          List<String> labels = new ArrayList<>();
          for (int i = 1; i <= columns.getColumnCount(); i++) {
            labels.add(columns.getColumnLabel(i));
          }
          return labels;
        });
  }

  /** Runs a query of Plimsoll's own on a pooled connection and rolls back, in one round trip. */
  <T> List<T> rowsAndEnd(String sql, RowReader<T> reader) throws SQLException {
    List<T> rows = rows(sql + ";" + dialect.reuse().orElseThrow().end(), reader);
    state = State.CLEAN;
    return rows;
  }

  @Override
  public void close() {
    Optional<Dialect.Reuse> reuse = dialect.reuse();
    try {
      if (reuse.isPresent() && state != State.CLEAN) {
        try (Statement statement = connection.createStatement()) {
          statement.execute(reuse.get().end());
        }
      } else if (!connection.getAutoCommit()) {
        connection.rollback();
      }
      connection.close();
    } catch (SQLException broken) {
      // The reading stands, and the server rolls back when the connection goes.
      connections.discard(connection);
    }
  }

  private <T> T send(String sql, Call<Statement, T> results) throws SQLException {
    try {
      return sendReconnecting(sql, results);
    } catch (SQLException e) {
      Dialect.Fault fault = dialect.faultOf(e);
      if (fault != Dialect.Fault.TIMEOUT && fault != Dialect.Fault.LOCKED) {
        throw e;
      }
      timeouts.stopIfEnded();
      throw new TimedOutException(dialect.explain(e, subject), fault == Dialect.Fault.LOCKED);
    }
  }

  private <T> T sendReconnecting(String sql, Call<Statement, T> results) throws SQLException {
    // A statement that would not stop in time has cost the connection.
    boolean isFirst = state != State.OPEN;
    long start = System.nanoTime();
    try {
      return sendOnce(sql, results);
    } catch (SQLException e) {
      if (!isFirst
          || dialect.faultOf(e) != Dialect.Fault.CONNECTION
          || System.nanoTime() - start > STALE_WITHIN.toNanos()) {
        throw e;
      }
      timeouts.stopIfEnded();
      connections.discard(connection);
      connection = connections.borrow();
      state = State.CLEAN;
      return sendOnce(sql, results);
    }
  }

  private <T> T sendOnce(String sql, Call<Statement, T> results) throws SQLException {
    if (state == State.FAILED && dialect.reuse().isEmpty() && !connection.getAutoCommit()) {
      // Some engines refuse all else in a transaction that has failed.
      connection.rollback();
    }
    String opening = dialect.reuse().map(this::opening).orElse("");
    return watched(
        statement -> {
          state = State.FAILED;
          statement.execute(opening + sql);
          state = State.OPEN;
          return results.with(statement);
        });
  }

  private String opening(Dialect.Reuse reuse) {
    return switch (state) {
      case CLEAN -> reuse.begin() + ";";
      case OPEN -> "";
      case FAILED -> "ROLLBACK;" + reuse.begin() + ";";
    };
  }

  private <T> T watched(Call<Statement, T> work) throws SQLException {
    return timeouts.whileBusy(
        dialect,
        () -> {
          try (Statement statement = dialect.statement(connection)) {
            return timeouts.watch(
                subject, new StatementCanceller(connection, statement), () -> work.with(statement));
          }
        });
  }

  /** Passes over the statements that returned no rows. The statement closes what this returns. */
  private static ResultSet nextRows(Statement statement) throws SQLException {
    ResultSet rows = statement.getResultSet();
    while (rows == null && statement.getUpdateCount() >= 0) {
      statement.getMoreResults();
      rows = statement.getResultSet();
    }
    return requireNonNull(rows);
  }
}
