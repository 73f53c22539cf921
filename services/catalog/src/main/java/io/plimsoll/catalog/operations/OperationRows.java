package io.plimsoll.catalog.operations;

import io.plimsoll.catalog.database.Documents;
import io.plimsoll.catalog.database.Listing;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.wire.messages.Reply;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The SQL of operations. */
public final class OperationRows {
  private final Handle handle;

  public OperationRows(Handle handle) {
    this.handle = handle;
  }

  long insert(
      OperationType type,
      String datastore,
      @Nullable String container,
      int total,
      List<String> warnings,
      Instant now) {
    long id =
        handle
            .createQuery(
                """
                INSERT INTO operations (type, datastore, container, status, total, warnings, created_at)
                VALUES (?, ?, ?, 'running', ?, ?, ?) RETURNING id
                """)
            .bind(0, type.label())
            .bind(1, datastore)
            .bind(2, container)
            .bind(3, total)
            .bind(4, Documents.write(warnings))
            .bind(5, now.toEpochMilli())
            .mapTo(Long.class)
            .one();
    advance(id, 0, now);
    return id;
  }

  /** Counts steps as done, and ends the operation with its last. */
  public void advance(long id, int steps, Instant now) {
    handle.execute(
        "UPDATE operations SET done = done + ? WHERE id = ? AND ended_at IS NULL", steps, id);
    handle.execute(
        "UPDATE operations SET status = 'success', ended_at = ? WHERE id = ? AND ended_at IS NULL AND done >= total",
        now.toEpochMilli(),
        id);
  }

  public void end(Reply reply, Instant now) {
    String error = reply.error();
    if (error == null) {
      handle.execute(
          "UPDATE operations SET status = 'success', done = total, ended_at = ? WHERE id = ? AND ended_at IS NULL",
          now.toEpochMilli(),
          reply.operationId());
    } else {
      handle.execute(
          "UPDATE operations SET status = 'failure', error = ?, ended_at = ? WHERE id = ? AND ended_at IS NULL",
          error,
          now.toEpochMilli(),
          reply.operationId());
    }
  }

  public void deleteBefore(Instant horizon) {
    handle.execute("DELETE FROM operations WHERE created_at < ?", horizon.toEpochMilli());
  }

  Optional<OperationView> find(long id) {
    return handle.select("SELECT * FROM operations WHERE id = ?", id).map(this::view).findOne();
  }

  Page<OperationView> list(Page.Request request) {
    return new Listing("SELECT * FROM operations").page(handle, "id DESC", request, this::view);
  }

  private OperationView view(ResultSet row, StatementContext context) throws SQLException {
    record Tally(Outcome outcome, boolean blocked) {}
    long id = row.getLong("id");
    List<Tally> verdicts =
        handle
            .select("SELECT DISTINCT outcome, blocked FROM verdicts WHERE operation_id = ?", id)
            .map(
                (verdict, unused) ->
                    new Tally(
                        Labelled.parse("outcome", verdict.getString(1), Outcome.class),
                        verdict.getBoolean(2)))
            .list();
    return new OperationView(
        id,
        row.getString("type"),
        row.getString("datastore"),
        row.getString("container"),
        row.getString("status"),
        row.getInt("total"),
        row.getInt("done"),
        verdicts.stream()
            .map(Tally::outcome)
            .max(Comparator.naturalOrder())
            .map(Outcome::label)
            .orElse(null),
        verdicts.stream().anyMatch(Tally::blocked),
        row.getString("error"),
        List.of(Documents.read(row.getString("warnings"), String[].class)),
        Instant.ofEpochMilli(row.getLong("created_at")),
        row.getObject("ended_at") == null ? null : Instant.ofEpochMilli(row.getLong("ended_at")));
  }
}
