package io.plimsoll.catalog.operations;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.verdicts.VerdictRows;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.SyncPage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The SQL of operations. */
public record OperationRows(Handle handle) {
  private static final String ABORTED = "aborted";
  private static final String SELECT =
"""
SELECT o.*,
  (SELECT outcome FROM verdicts WHERE operation_id = o.id ORDER BY %s DESC LIMIT 1) AS outcome,
  EXISTS (SELECT 1 FROM verdicts WHERE operation_id = o.id AND blocked) AS blocked
FROM operations o
"""
          .formatted(VerdictRows.severityOf("outcome"));

  long insert(PendingOperation pending, Instant now) {
    long id =
        handle
            .createQuery(
                """
                INSERT INTO operations (type, datastore, container, status, total, steps_left, warnings, created_at)
                VALUES (?, ?, ?, 'running', ?, ?, ?, ?) RETURNING id
                """)
            .bind(0, pending.type().label())
            .bind(1, pending.datastore())
            .bind(2, pending.container())
            .bind(3, pending.total())
            .bind(4, pending.steps().size())
            .bind(5, JsonDocuments.write(pending.warnings()))
            .bind(6, now.toEpochMilli())
            .mapTo(Long.class)
            .one();
    endIfDone(id, now);
    return id;
  }

  /** A sync's progress comes from its pages, and any other operation's from its steps. */
  void stepEnded(long id, @Nullable String error, Instant now) {
    handle
        .createUpdate(
            """
            UPDATE operations SET steps_left = steps_left - 1, error = COALESCE(error, ?),
                                  done = CASE type WHEN 'sync' THEN done WHEN 'import' THEN total ELSE done + 1 END
            WHERE id = ? AND ended_at IS NULL
            """)
        .bind(0, error)
        .bind(1, id)
        .execute();
    endIfDone(id, now);
  }

  public void found(long id, SyncPage page, int added) {
    handle.execute(
        "UPDATE operations SET done = ?, total = ?, added = added + ? WHERE id = ? AND ended_at IS NULL",
        page.done(),
        page.total(),
        added,
        id);
  }

  /** False if it was aborted. */
  boolean extend(long id, int steps) {
    return handle.execute(
            "UPDATE operations SET status = 'running', ended_at = NULL, steps_left = steps_left + ? WHERE id = ? AND status <> ?",
            steps,
            id,
            ABORTED)
        > 0;
  }

  /** Whether it was still running. */
  boolean abort(long id, Instant now) {
    return handle.execute(
            "UPDATE operations SET status = ?, ended_at = ? WHERE id = ? AND ended_at IS NULL",
            ABORTED,
            now.toEpochMilli(),
            id)
        > 0;
  }

  private void endIfDone(long id, Instant now) {
    handle.execute(
        """
        UPDATE operations SET status = CASE WHEN error IS NULL THEN 'success' ELSE 'failure' END, ended_at = ?
        WHERE id = ? AND ended_at IS NULL AND steps_left = 0
        """,
        now.toEpochMilli(),
        id);
  }

  Optional<OperationView> find(long id) {
    return handle.select(SELECT + " WHERE id = ?", id).map(OperationRows::view).findOne();
  }

  /** Those of a container include the ones of its whole datastore that had a step for it. */
  Page<OperationView> list(
      VisibleDatastores visible, @Nullable ContainerName container, Page.Request request) {
    PagedQuery listing = new PagedQuery(SELECT).within("datastore", visible);
    if (container != null) {
      listing
          .where("datastore", container.datastore())
          .having(
              "id IN (SELECT operation_id FROM operation_steps WHERE container = ?)",
              container.name());
    }
    return listing.page(handle, "id DESC", request, OperationRows::view);
  }

  private static OperationView view(ResultSet row, StatementContext context) throws SQLException {
    return new OperationView(
        row.getLong("id"),
        row.getString("type"),
        row.getString("datastore"),
        row.getString("container"),
        row.getString("status"),
        row.getInt("total"),
        row.getInt("done"),
        row.getInt("added"),
        row.getString("outcome"),
        row.getBoolean("blocked"),
        row.getString("error"),
        List.of(JsonDocuments.read(row.getString("warnings"), String[].class)),
        Instant.ofEpochMilli(row.getLong("created_at")),
        Database.instantOrNull(row, "ended_at"));
  }
}
