package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.database.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;

/** A backup file that comes in parts. They wait in the database, so any replica can take each. */
record Upload(Database database, String backup) {
  

  /** The first part starts the file anew. */
  void add(int number, byte[] content, Instant now) {
    database.transaction(handle -> {
      handle.execute("DELETE FROM backup_parts WHERE upload = ? AND (number = ? OR ? = 1)", backup, number, number);
      return handle.execute("INSERT INTO backup_parts (upload, number, content, received_at) VALUES (?, ?, ?, ?)",
          backup, number, content, now.toEpochMilli());
    });
  }

  /** Reads from the start, with one part in memory at a time. */
  LineReader read() {
    return new LineReader(new SequenceInputStream(new Enumeration<InputStream>() {
      private int number = 1;
      private Optional<byte[]> next = part(number);

      @Override
      public boolean hasMoreElements() {
        return next.isPresent();
      }

      @Override
      public InputStream nextElement() {
        InputStream current = new ByteArrayInputStream(next.orElseThrow());
        next = part(++number);
        return current;
      }
    }));
  }

  void discard() {
    database.transaction(handle -> handle.execute("DELETE FROM backup_parts WHERE upload = ?", backup));
  }

  private Optional<byte[]> part(int number) {
    return database.read(handle ->
        handle.select("SELECT content FROM backup_parts WHERE upload = ? AND number = ?", backup, number).mapTo(byte[].class).findOne());
  }
}
