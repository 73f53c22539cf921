package io.plimsoll.catalog.containers;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.core.columns.ColumnMoves;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The SQL of how far containers' columns moved. */
public record ColumnMapRows(Handle handle) {
  private static final int KEPT_DAYS = 90;

  /** Replaces those days and the notes, and drops all but the newest days. */
  public void save(long containerId, List<ColumnMoves> days, List<String> notes) {
    handle.execute(
        "UPDATE containers SET column_notes = ? WHERE id = ?",
        JsonDocuments.write(notes),
        containerId);
    for (ColumnMoves day : days) {
      handle.execute(
          """
          INSERT INTO column_moves (container_id, day, document) VALUES (?, ?, ?)
          ON CONFLICT (container_id, day) DO UPDATE SET document = excluded.document
          """,
          containerId,
          day.day().toString(),
          JsonDocuments.write(ColumnMap.DayMoves.of(day)));
    }
    handle.execute(
        """
        DELETE FROM column_moves WHERE container_id = ?
        AND day <= (SELECT day FROM column_moves WHERE container_id = ? ORDER BY day DESC LIMIT 1 OFFSET ?)
        """,
        containerId,
        containerId,
        KEPT_DAYS);
  }

  ColumnMap of(long containerId) {
    return ColumnMap.of(
        handle
            .select(
                "SELECT document FROM column_moves WHERE container_id = ? ORDER BY day",
                containerId)
            .map(JsonDocuments.column(ColumnMap.DayMoves.class))
            .list(),
        handle
            .select("SELECT column_notes FROM containers WHERE id = ?", containerId)
            .mapTo(String.class)
            .findOne()
            .map(json -> List.of(JsonDocuments.read(json, String[].class)))
            .orElse(List.of()));
  }
}
