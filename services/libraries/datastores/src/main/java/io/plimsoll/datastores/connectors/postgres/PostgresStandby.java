package io.plimsoll.datastores.connectors.postgres;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Waits until a standby has replayed a load. The load's place in the log is unknown, and having
 * replayed all that was received proves nothing while the stream is stalled. So it waits for word
 * from the primary that is newer than the load, and for replay to get that far.
 */
final class PostgresStandby {
  /**
   * Places in the log are in bytes, and times in seconds. Only pg_read_all_stats sees the last two.
   */
  private static final String PROGRESS =
      """
      SELECT pg_is_in_recovery(), extract(epoch FROM clock_timestamp()),
        pg_last_wal_replay_lsn() - '0/0', pg_last_wal_receive_lsn() - '0/0',
        extract(epoch FROM pg_last_xact_replay_timestamp()), r.pid,
        extract(epoch FROM CAST(current_setting('wal_receiver_timeout') AS interval)),
        extract(epoch FROM r.last_msg_send_time), r.latest_end_lsn - '0/0'
      FROM (SELECT) AS one LEFT JOIN pg_catalog.pg_stat_wal_receiver r ON true
      """;

  /** A stream that has brought nothing for this many seconds has no backlog. */
  private static final double QUIET = 1;

  /** Whatever is unknown or hidden is zero. */
  private record Progress(
      boolean inRecovery,
      double at,
      long replayed,
      long received,
      double committedAt,
      int receiver,
      double receiverTimeout,
      double sentAt,
      long sentUpTo) {
    static Progress of(ResultSet row) throws SQLException {
      return new Progress(
          row.getBoolean(1),
          row.getDouble(2),
          row.getLong(3),
          row.getLong(4),
          row.getDouble(5),
          row.getInt(6),
          row.getDouble(7),
          row.getDouble(8),
          row.getLong(9));
    }
  }

  /** All that was committed by a time lies before a place in the log. */
  private record LogPosition(Instant time, long place) {}

  /** Spares the loads that queued behind one wait another. */
  private volatile @Nullable LogPosition newest;

  void awaitReplay(ReadOnlyTransaction transaction, Instant loadedBy, Instant now)
      throws SQLException {
    if (!transaction.row("SELECT pg_is_in_recovery()", row -> row.getBoolean(1))) {
      return;
    }
    ReplayWait wait = new ReplayWait(progress(transaction), loadedBy, now);
    if (!transaction.await(PROGRESS, row -> wait.isOver(Progress.of(row)))) {
      throw new UnreadableException(
          "The database is a standby, and did not show within the query-timeout that it has replayed"
              + " this load. Check its replication, or name the primary in the datastore's url.");
    }
  }

  private static Progress progress(ReadOnlyTransaction transaction) throws SQLException {
    try {
      return transaction.row(PROGRESS, Progress::of);
    } catch (SQLException e) {
      var unused = transaction.explainIfRecoverable(e).orElseThrow(() -> e);
      throw new UnreadableException(
          "The database is a standby that does not tell how far it has replayed, so it may lack this"
              + " load. Name the primary in the datastore's url.");
    }
  }

  private final class ReplayWait {
    private final Progress first;
    private final Instant loadedBy;
    private final Instant startedAt;
    private Progress lastChange;
    private long target = Long.MAX_VALUE;

    ReplayWait(Progress first, Instant loadedBy, Instant startedAt) {
      this.first = first;
      this.loadedBy = loadedBy;
      this.startedAt = startedAt;
      lastChange = first;
    }

    boolean isOver(Progress now) {
      if (now.received() != lastChange.received() || now.receiver() != lastChange.receiver()) {
        lastChange = now;
      }
      LogPosition known = newest;
      if (known != null && known.time().isAfter(loadedBy)) {
        target = Math.min(target, known.place());
      }
      long place = placeAfterLoad(now);
      if (place < target) {
        target = place;
        newest = new LogPosition(startedAt, place);
      }
      return !now.inRecovery() || now.replayed() >= target;
    }

    /** A place in the log that the load lies before, or the greatest if nothing tells one yet. */
    private long placeAfterLoad(Progress now) {
      if (now.committedAt() > first.at()) {
        // What had been received by then guards against a primary whose clock is ahead.
        return Math.max(now.replayed(), first.received());
      }
      if (now.sentAt() > first.at()) {
        return Math.max(now.sentUpTo(), now.received());
      }
      return now.sentAt() == 0 && isStreamDrained(now) ? now.received() : Long.MAX_VALUE;
    }

    /**
     * Whether the primary has been heard from since the wait began, and has no more to send. A
     * receiver that hears nothing for its timeout ends, so one that outlives that has heard.
     */
    private boolean isStreamDrained(Progress now) {
      boolean heard =
          !lastChange.equals(first)
              || (now.receiverTimeout() > 0
                  && now.at() - first.at() > now.receiverTimeout() + QUIET);
      return now.receiver() != 0 && heard && now.at() - lastChange.at() > QUIET;
    }
  }
}
