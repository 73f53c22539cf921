package io.plimsoll.catalog.deliveries;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.core.notices.Delivery;
import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.core.notices.Message;
import io.plimsoll.wire.mappings.AvroConversions;
import io.plimsoll.wire.notifications.NoticeMapping;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** The SQL of deliveries. */
public record DeliveryRows(Handle handle) {
  private static final String SELECT =
      "SELECT id, destination, status, title, notices, attempts, created_at, changed_at, next_attempt_at, problem FROM deliveries";
  private static final RowMapper<DeliveryView> VIEW =
      (row, context) ->
          new DeliveryView(
              row.getLong("id"),
              row.getString("destination"),
              row.getString("status"),
              row.getString("title"),
              row.getInt("notices"),
              row.getInt("attempts"),
              Instant.ofEpochMilli(row.getLong("created_at")),
              Instant.ofEpochMilli(row.getLong("changed_at")),
              Database.instantOrNull(row, "next_attempt_at"),
              row.getString("problem"));

  /** Changes arrive in their order, so the last wins. */
  public void save(Delivery delivery) {
    Message message = delivery.message();
    if (message != null) {
      handle.execute(
          """
          INSERT INTO deliveries (id, destination, status, title, notices, attempts, created_at, changed_at, message)
          VALUES (?, ?, '', ?, ?, 0, ?, 0, ?) ON CONFLICT DO NOTHING
          """,
          delivery.id(),
          delivery.destination(),
          message.title(),
          message.entries().size(),
          message.createdAt().toEpochMilli(),
          NoticeMapping.MESSAGE.encode(message));
    }
    handle
        .createUpdate(
            "UPDATE deliveries SET status = ?, attempts = ?, changed_at = ?, next_attempt_at = ?, problem = ? WHERE id = ?")
        .bind(0, delivery.status().label())
        .bind(1, delivery.attempts())
        .bind(2, delivery.changedAt().toEpochMilli())
        .bind(3, AvroConversions.ifPresent(delivery.nextAttemptAt(), Instant::toEpochMilli))
        .bind(4, delivery.problem())
        .bind(5, delivery.id())
        .execute();
  }

  Optional<DeliveryView> find(long id) {
    return handle.select(SELECT + " WHERE id = ?", id).map(VIEW).findOne();
  }

  /** The message, if its delivery had failed. Of two who ask at once, only one gets it. */
  Optional<Message> takeFailed(long id) {
    return handle
        .select(
            "UPDATE deliveries SET status = ? WHERE id = ? AND status = ? RETURNING message",
            DeliveryStatus.QUEUED.label(),
            id,
            DeliveryStatus.FAILED.label())
        .map((row, context) -> NoticeMapping.MESSAGE.decode(row.getBytes(1)))
        .findOne();
  }

  Page<DeliveryView> page(
      @Nullable String destination, @Nullable DeliveryStatus status, Page.Request request) {
    return new PagedQuery(SELECT)
        .where("destination", destination)
        .where("status", AvroConversions.ifPresent(status, DeliveryStatus::label))
        .page(handle, "created_at DESC, id", request, VIEW);
  }
}
