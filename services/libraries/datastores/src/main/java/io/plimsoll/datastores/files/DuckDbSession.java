package io.plimsoll.datastores.files;

import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.MemoryBudget;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.columns.CommonType;
import io.plimsoll.datastores.files.values.CellType;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;

/**
 * A connection to DuckDB. Each statement is a new one, as the driver closes one that fails.
 *
 * @param subject what is being read, for messages
 */
public record DuckDbSession(
    Connection connection,
    MemoryBudget.Claim memory,
    Cancellation cancellation,
    StepTimer timer,
    String subject)
    implements SqlSession {
  @Override
  public SqlSyntax syntax() {
    return DuckDbSyntax.INSTANCE;
  }

  @Override
  public <T> List<T> rows(String sql, RowReader<T> reader) throws SQLException {
    timer.pause();
    try {
      memory.enter();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw UnreadableException.closed();
    }
    Cancellation overdue = timer.begin();
    try (Statement statement = connection.createStatement()) {
      Cancellation.Watch onCancel = cancellation.watch(() -> stop(statement));
      try (onCancel;
          Cancellation.Watch onTimeout = overdue.watch(() -> stop(statement))) {
        return statement.execute(sql) ? reader.readAll(statement.getResultSet()) : List.of();
      }
    } catch (SQLException e) {
      if (overdue.isCancelled()) {
        throw FileFailures.timedOut(subject);
      }
      throw e;
    } finally {
      memory.leave();
      var unused = timer.begin();
    }
  }

  @Override
  public void execute(String sql) throws SQLException {
    rows(sql, row -> true);
  }

  /** Trouble with a file is left to the caller, who may get past it by reading with more care. */
  @Override
  public Optional<String> explainIfRecoverable(SQLException failure) {
    if (String.valueOf(failure.getMessage()).contains(CommonType.DIGITS_LOST)) {
      return Optional.of(FileFailures.DIGITS_LOST);
    }
    return cancellation.isCancelled()
            || FileFailures.isFatal(failure)
            || CellType.isMismatch(failure)
            || FileFailures.isOfAFile(failure)
        ? Optional.empty()
        : Optional.of(
            "Check its values, and any cast or function that yields them."
                + (String.valueOf(failure.getMessage()).startsWith("Conversion")
                    ? " A value could not be converted: SQL spells them like 2026-03-04 and 1.5, and the files must agree on its type."
                    : ""));
  }

  @Override
  public boolean isOutOfMemory(SQLException failure) {
    return String.valueOf(failure.getMessage()).startsWith("Out of Memory");
  }

  private static void stop(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException alreadyClosed) {
      // Nothing is left to stop.
    }
  }
}
