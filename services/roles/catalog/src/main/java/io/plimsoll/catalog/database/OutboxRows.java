package io.plimsoll.catalog.database;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** The SQL of the records that wait for Kafka. */
record OutboxRows(Handle handle) {
  /** One record. Ids give the order of sending. */
  @SuppressWarnings("ArrayRecordComponent")
  record Row(long id, String topic, String key, byte[] value) {}

  void add(String topic, String key, byte[] value) {
    handle.execute(
        "INSERT INTO outbox (topic, record_key, record_value) VALUES (?, ?, ?)", topic, key, value);
  }

  /** The oldest records that are due, apart from those of some topics. */
  List<Row> due(Instant now, Set<String> exceptTopics, int limit) {
    return handle
        .createQuery(
            """
            SELECT id, topic, record_key, record_value FROM outbox
            WHERE (retry_at IS NULL OR retry_at <= :now) AND topic NOT IN (<topics>) ORDER BY id LIMIT :limit
            """)
        .bind("now", now.toEpochMilli())
        .bindList("topics", exceptTopics.isEmpty() ? Set.of("") : exceptTopics)
        .bind("limit", limit)
        .map(
            (row, context) ->
                new Row(row.getLong(1), row.getString(2), row.getString(3), row.getBytes(4)))
        .list();
  }

  void postpone(Row row, Instant until) {
    handle.execute("UPDATE outbox SET retry_at = ? WHERE id = ?", until.toEpochMilli(), row.id());
  }

  /** Deletes the postponed records that have an earlier value for the key of one of these. */
  void deleteReplacedBy(List<Row> rows) {
    if (!rows.isEmpty()) {
      handle
          .createUpdate(
              """
              DELETE FROM outbox WHERE retry_at IS NOT NULL AND EXISTS (
                SELECT 1 FROM outbox later WHERE later.id IN (<ids>) AND later.id > outbox.id
                AND later.topic = outbox.topic AND later.record_key = outbox.record_key)
              """)
          .bindList("ids", rows.stream().map(Row::id).toList())
          .execute();
    }
  }

  void delete(List<Row> rows) {
    if (!rows.isEmpty()) {
      handle
          .createUpdate("DELETE FROM outbox WHERE id IN (<ids>)")
          .bindList("ids", rows.stream().map(Row::id).toList())
          .execute();
    }
  }
}
