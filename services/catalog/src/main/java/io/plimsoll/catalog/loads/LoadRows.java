package io.plimsoll.catalog.loads;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.scans.Scan;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The SQL of loads, each attempt as it first came. */
public final class LoadRows {
  /**
   * One attempt.
   *
   * @param checked whether its container had an Active check
   */
  record Row(String numbers, boolean checked) {}

  private final Handle handle;

  public LoadRows(Handle handle) {
    this.handle = handle;
  }

  /** Whether the attempt was new. */
  public boolean insertIfAbsent(long containerId, Scan scan, String numbers, Instant now) {
    return handle.execute(
            """
            INSERT INTO loads (container_id, load_id, attempt, numbers, received_at, checked)
            VALUES (?, ?, ?, ?, ?, EXISTS (SELECT 1 FROM checks WHERE container_id = ? AND status = 'Active'))
            ON CONFLICT DO NOTHING
            """,
            containerId,
            scan.id(),
            scan.attempt(),
            numbers,
            now.toEpochMilli(),
            containerId)
        > 0;
  }

  Optional<Row> find(ContainerName container, String loadId, long attempt) {
    return handle
        .select(
            """
            SELECT numbers, checked FROM loads l JOIN containers c ON c.id = l.container_id
            WHERE c.datastore = ? AND c.name = ? AND l.load_id = ? AND l.attempt = ?
            """,
            container.datastore(),
            container.name(),
            loadId,
            attempt)
        .map((row, context) -> new Row(row.getString(1), row.getBoolean(2)))
        .findOne();
  }
}
