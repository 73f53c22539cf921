package io.plimsoll.catalog.deadletters;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.core.input.Text;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.messages.OriginalPosition;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL of dead letters. */
public record DeadLetterRows(Handle handle) {
  private static final String SHOWN =
      "id, topic, record_partition, record_offset, field, reason, truncated, preview, rejected_at, resent_at";

  /** A letter, and the record that resends it. */
  record Resendable(DeadLetterView letter, ProducerRecord<byte[], byte[]> record) {}

  /** A record that was turned away again waits again, under its old id. */
  public void save(DeadLetterRecord letter) {
    byte[] value = bytesOf(letter.value());
    CRC32 checksum = new CRC32();
    Optional.ofNullable(value).ifPresent(checksum::update);
    handle
        .createUpdate(
            """
            INSERT INTO dead_letters (topic, record_partition, record_offset, checksum, record_key, record_value,
              truncated, preview, field, reason, first_sent_at, rejected_at)
            VALUES (:topic, :partition, :offset, :checksum, :key, :value, :truncated, :preview, :field, :reason, :sent, :at)
            ON CONFLICT (topic, record_partition, record_offset, checksum) DO UPDATE
              SET field = excluded.field, reason = excluded.reason, rejected_at = excluded.rejected_at, resent_at = NULL
              WHERE excluded.rejected_at > dead_letters.rejected_at
            """)
        .bind("topic", Text.name("topic", letter.origin().topic()))
        .bind("partition", letter.origin().partition())
        .bind("offset", letter.origin().offset())
        .bind("checksum", checksum.getValue())
        .bind("key", bytesOf(letter.key()))
        .bind("value", value)
        .bind("truncated", letter.truncated())
        .bind("preview", ValuePreview.of(letter.value()))
        .bind("field", letter.field() == null ? null : ValuePreview.printable(letter.field()))
        .bind("reason", ValuePreview.printable(letter.reason()))
        .bind("sent", requireNonNullElse(letter.origin().sentAt(), Instant.EPOCH).toEpochMilli())
        .bind("at", letter.rejectedAt().toEpochMilli())
        .execute();
  }

  Page<DeadLetterView> list(
      @Nullable String topic, DeadLetters.@Nullable Status status, Page.Request request) {
    PagedQuery listing =
        new PagedQuery("SELECT " + SHOWN + " FROM dead_letters").where("topic", topic);
    if (status != null) {
      listing.having(
          status == DeadLetters.Status.WAITING ? "resent_at IS NULL" : "resent_at IS NOT NULL");
    }
    return listing.page(handle, "id DESC", request, (row, context) -> view(row));
  }

  Optional<Resendable> find(long id) {
    return handle
        .select("SELECT * FROM dead_letters WHERE id = ?", id)
        .map(
            (row, context) -> {
              DeadLetterView letter = view(row);
              OriginalPosition first =
                  new OriginalPosition(
                      letter.partition(),
                      letter.offset(),
                      Instant.ofEpochMilli(row.getLong("first_sent_at")));
              return new Resendable(
                  letter,
                  new ProducerRecord<>(
                      letter.topic(),
                      Math.max(0, letter.partition()),
                      row.getBytes("record_key"),
                      row.getBytes("record_value"),
                      List.of(first.toHeader())));
            })
        .findOne();
  }

  /** Unless it has come back already. */
  int markResent(DeadLetterView letter, Instant now) {
    return handle.execute(
        "UPDATE dead_letters SET resent_at = ? WHERE id = ? AND rejected_at = ?",
        now.toEpochMilli(),
        letter.id(),
        letter.rejectedAt().toEpochMilli());
  }

  private static DeadLetterView view(ResultSet row) throws SQLException {
    return new DeadLetterView(
        row.getLong("id"),
        row.getString("topic"),
        row.getInt("record_partition"),
        row.getLong("record_offset"),
        row.getString("field"),
        row.getString("reason"),
        row.getBoolean("truncated"),
        row.getString("preview"),
        Instant.ofEpochMilli(row.getLong("rejected_at")),
        Database.instantOrNull(row, "resent_at"));
  }

  private static byte @Nullable [] bytesOf(@Nullable ByteBuffer buffer) {
    if (buffer == null) {
      return null;
    }
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
