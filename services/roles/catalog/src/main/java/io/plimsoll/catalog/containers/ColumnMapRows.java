package io.plimsoll.catalog.containers;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.columns.ColumnMoves;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
          INSERT INTO column_moves (container_id, day, document, even) VALUES (?, ?, ?, ?)
          ON CONFLICT (container_id, day) DO UPDATE SET document = excluded.document, even = excluded.even
          """,
          containerId,
          day.day().toString(),
          JsonDocuments.write(ColumnMap.DayMoves.of(day)),
          day.even());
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

  /** For each day whose columns are known, a report of no more than whether it was even. */
  public Map<LocalDate, ColumnReport> evenness(long containerId) {
    return handle
        .select(
            "SELECT day, even FROM column_moves WHERE container_id = ? AND even IS NOT NULL",
            containerId)
        .map((row, context) -> Map.entry(LocalDate.parse(row.getString(1)), row.getBoolean(2)))
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                it -> it.getValue() ? ColumnReport.ofEvenDay(it.getKey()) : ColumnReport.NONE));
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
