package io.plimsoll.datastores.databases;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Asks the server to cancel a statement, and hangs up if it is still running a second later: the
 * server may be frozen, or the request may have overtaken the statement.
 */
final class StatementCanceller implements Runnable {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);

  private final Connection connection;
  private final Statement statement;
  private volatile @Nullable Long firstAsked;

  StatementCanceller(Connection connection, Statement statement) {
    this.connection = connection;
    this.statement = statement;
  }

  @Override
  public void run() {
    long now = System.nanoTime();
    long since = requireNonNullElse(firstAsked, now);
    firstAsked = since;
    try {
      if (now - since > TIMEOUT.toNanos()) {
        connection.abort(Runnable::run);
      }
    } catch (SQLException unsupported) {
      // An embedded engine has no line to hang up.
    }
    try {
      statement.cancel();
    } catch (SQLException alreadyClosed) {
      // Nothing is left to stop.
    }
  }
}
