package io.plimsoll.catalog.containers;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.core.schema.SchemaVersion;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The SQL of containers' schema histories. */
public record SchemaHistoryRows(Handle handle) {
  private static final int KEPT = 100;

  /** Adds a version unless it is there, and drops the oldest beyond those that are kept. */
  public void save(long containerId, SchemaVersion version) {
    handle.execute(
        """
        INSERT INTO schema_history (container_id, seen_at, version, column_list, changes)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
        """,
        containerId,
        version.seenAt().toEpochMilli(),
        version.number(),
        JsonDocuments.write(
            version.schema().columns().stream()
                .map(it -> new ColumnView(it.name(), it.type(), null, null, null, null, null))
                .toList()),
        JsonDocuments.write(version.changes().stream().map(clause -> "It " + clause).toList()));
    handle.execute(
        """
        DELETE FROM schema_history WHERE container_id = ? AND (seen_at, version) NOT IN (
          SELECT seen_at, version FROM schema_history WHERE container_id = ?
          ORDER BY seen_at DESC, version DESC LIMIT ?)
        """,
        containerId,
        containerId,
        KEPT);
  }

  /** The newest first. */
  Page<SchemaVersionView> list(long containerId, Page.Request request) {
    List<SchemaVersionView> items =
        handle
            .select(
                """
                SELECT * FROM schema_history WHERE container_id = ?
                ORDER BY seen_at DESC, version DESC LIMIT ? OFFSET ?
                """,
                containerId,
                request.size(),
                request.offset())
            .map(
                (row, context) ->
                    new SchemaVersionView(
                        row.getLong("version"),
                        Instant.ofEpochMilli(row.getLong("seen_at")),
                        List.of(JsonDocuments.read(row.getString("changes"), String[].class)),
                        List.of(
                            JsonDocuments.read(row.getString("column_list"), ColumnView[].class))))
            .list();
    long total =
        handle
            .select("SELECT count(*) FROM schema_history WHERE container_id = ?", containerId)
            .mapTo(Long.class)
            .one();
    return new Page<>(items, total, request.page(), request.size());
  }
}
