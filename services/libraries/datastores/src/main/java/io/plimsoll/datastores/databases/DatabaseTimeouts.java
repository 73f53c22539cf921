package io.plimsoll.datastores.databases;

import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.UnreadableException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * How long one reading waits for a database. Not every engine keeps time limits itself.
 *
 * @param closing cancelled when the datastore is closed
 */
record DatabaseTimeouts(QueryLimits limits, Cancellation cancellation, Cancellation closing) {
  /** Lets a server's own timeout come first. */
  private static final Duration GRACE = Duration.ofMillis(250);

  private static final Duration POLL = Duration.ofMillis(50);

  interface Attempt<T> {
    T run() throws SQLException;
  }

  void stopIfEnded() {
    cancellation.stopIfCancelled();
    if (closing.isCancelled() || Thread.currentThread().isInterrupted()) {
      throw UnreadableException.closed();
    }
  }

  /** Runs {@code stop} if the statement is cancelled or out of time, or the datastore closes. */
  <T> T watch(String subject, Runnable stop, Attempt<T> statement) throws SQLException {
    stopIfEnded();
    Cancellation overdue = new Cancellation();
    CompletableFuture<Boolean> inTime =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(
                false, limits.queryTimeout().plus(GRACE).toMillis(), TimeUnit.MILLISECONDS);
    Cancellation.Watch onTimeout = overdue.watch(stop);
    var unused = inTime.thenRun(overdue::cancel);
    try (onTimeout;
        Cancellation.Watch onCancel = cancellation.watch(stop);
        Cancellation.Watch onClose = closing.watch(stop)) {
      T result = statement.run();
      // A statement that is stopped may yet answer, with less than the whole.
      stopIfEnded();
      stopIfOverdue(overdue, subject);
      return result;
    } catch (SQLException e) {
      stopIfOverdue(overdue, subject);
      throw e;
    } finally {
      inTime.complete(true);
    }
  }

  /** Tries again for as long as the lock-timeout allows. */
  <T> T whileBusy(Dialect dialect, Attempt<T> attempt) throws SQLException {
    long start = System.nanoTime();
    while (true) {
      stopIfEnded();
      try {
        return attempt.run();
      } catch (SQLException e) {
        if (dialect.kindOf(e) != Dialect.FailureKind.BUSY
            || System.nanoTime() - start > limits.lockTimeout().toNanos()) {
          throw e;
        }
        LockSupport.parkNanos(POLL.toNanos());
      }
    }
  }

  /** Asks again for as long as the query-timeout allows, and tells whether the answer was yes. */
  boolean pollUntil(Attempt<Boolean> condition) throws SQLException {
    long start = System.nanoTime();
    while (!condition.run()) {
      if (System.nanoTime() - start > limits.queryTimeout().toNanos()) {
        return false;
      }
      LockSupport.parkNanos(POLL.toNanos());
      stopIfEnded();
    }
    return true;
  }

  private static void stopIfOverdue(Cancellation overdue, String subject) {
    if (overdue.isCancelled()) {
      throw new TimedOutException(
          DatabaseError.TIMED_OUT.explain(subject), /* behindLock= */ false);
    }
  }
}
