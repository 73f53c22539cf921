package io.plimsoll.catalog.canary;

import io.plimsoll.core.input.Labelled;
import io.plimsoll.wire.messages.Canary;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** How far canaries have come: one row for each partition and stage, however many are sent. */
public record CanaryRows(Handle handle) {
  /**
   * One stage, on the partition that is furthest behind.
   *
   * @param sentAt of the last canary to pass; if none ever has, of the first
   */
  record Progress(Instant sentAt, boolean passed) {}

  /** A partition's canaries come in order, so this is the newest, even after a clock's jump. */
  public void save(Canary canary) {
    handle.execute(
        "UPDATE canaries SET sent_at = ?, passed = TRUE WHERE record_key = ? AND stage = ?",
        canary.sentAt().toEpochMilli(),
        canary.key(),
        canary.passed().label());
  }

  /** Whether a round is due and this replica is the one to send it. A clock may have gone back. */
  boolean claimRound(Instant now, Duration interval) {
    return handle.execute(
            "UPDATE canary_rounds SET sent_at = ? WHERE abs(? - sent_at) >= ?",
            now.toEpochMilli(),
            now.toEpochMilli(),
            interval.toMillis())
        == 1;
  }

  /** Awaits these on every stage, and no others: the topics may have been made anew. */
  void expect(List<Canary> round) {
    List<String> keys = round.stream().map(Canary::key).toList();
    handle
        .createUpdate("DELETE FROM canaries WHERE record_key NOT IN (<keys>)")
        .bindList("keys", keys)
        .execute();
    PreparedBatch rows =
        handle.prepareBatch("INSERT INTO canaries VALUES (?, ?, ?, FALSE) ON CONFLICT DO NOTHING");
    for (Canary canary : round) {
      for (Canary.Stage stage : Canary.Stage.values()) {
        rows.add(canary.key(), stage.label(), canary.sentAt().toEpochMilli());
      }
    }
    rows.execute();
  }

  /** Empty until the first round is sent. A time far ahead counts as one far behind. */
  Map<Canary.Stage, Progress> progress(Instant now) {
    Map<Canary.Stage, Progress> stages = new EnumMap<>(Canary.Stage.class);
    handle
        .select(
            """
            SELECT stage, min(sent_at), max(sent_at), min(CASE WHEN passed THEN 1 ELSE 0 END)
            FROM canaries GROUP BY stage
            """)
        .map(
            (row, context) -> {
              long behind = now.toEpochMilli() - row.getLong(2);
              long ahead = row.getLong(3) - now.toEpochMilli();
              return Map.entry(
                  Labelled.parse("stage", row.getString(1), Canary.Stage.class),
                  new Progress(
                      Instant.ofEpochMilli(row.getLong(ahead > behind ? 3 : 2)),
                      row.getInt(4) == 1));
            })
        .forEach(it -> stages.put(it.getKey(), it.getValue()));
    return stages;
  }
}
