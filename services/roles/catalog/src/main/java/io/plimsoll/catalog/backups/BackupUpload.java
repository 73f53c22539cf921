package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.database.Database;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Optional;

/** A backup file that comes in parts. They wait in the database, so any replica can take each. */
public record BackupUpload(Database database, String backup) {

  /** The first part starts the file anew. */
  public void add(int number, byte[] content, Instant now) {
    database.transaction(
        handle -> {
          handle.execute(
              "DELETE FROM backup_parts WHERE upload = ? AND (number = ? OR ? = 1)",
              backup,
              number,
              number);
          return handle.execute(
              "INSERT INTO backup_parts (upload, number, content, received_at) VALUES (?, ?, ?, ?)",
              backup,
              number,
              content,
              now.toEpochMilli());
        });
  }

  /** Reads from the start, with one part in memory at a time. */
  BackupReader read() {
    return new BackupReader(new Parts());
  }

  void discard() {
    database.transaction(
        handle -> handle.execute("DELETE FROM backup_parts WHERE upload = ?", backup));
  }

  private Optional<byte[]> part(int number) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT content FROM backup_parts WHERE upload = ? AND number = ?",
                    backup,
                    number)
                .mapTo(byte[].class)
                .findOne());
  }

  /** The parts, one after another, up to the first that is missing. */
  private final class Parts extends InputStream {
    private InputStream current = InputStream.nullInputStream();
    private int number;

    @Override
    public int read() throws IOException {
      return hasMore() ? current.read() : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return hasMore() ? current.read(buffer, offset, length) : -1;
    }

    private boolean hasMore() throws IOException {
      while (current.available() == 0) {
        Optional<byte[]> next = part(number + 1);
        if (next.isEmpty()) {
          return false;
        }
        number++;
        current = new ByteArrayInputStream(next.get());
      }
      return true;
    }
  }
}
