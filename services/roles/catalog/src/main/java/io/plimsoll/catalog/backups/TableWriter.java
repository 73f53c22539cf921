package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.database.Database;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Puts a backup's rows in the place of one table's, in batches. */
final class TableWriter implements AutoCloseable {
  private static final int BATCH_ROWS = 1_000;
  private static final int BATCH_CHARACTERS = 4 * 1024 * 1024;

  private final Database database;
  private final Handle handle;
  private final BackupLine.Table table;
  private final List<BackupColumn> columns;
  private final PreparedBatch batch;
  private long characters;

  TableWriter(Database database, Handle handle, BackupLine.Table table) {
    this.database = database;
    this.handle = handle;
    this.table = table;
    this.columns = BackupTables.columnsOf(handle, table);
    handle.execute("DELETE FROM " + table.name());
    this.batch =
        handle.prepareBatch(
            "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(
                    table.name(),
                    String.join(", ", table.columns()),
                    String.join(", ", Collections.nCopies(columns.size(), "?"))));
  }

  static List<Object> argumentsOf(BackupLine.Row row, List<BackupColumn> columns) {
    if (row.values().size() != columns.size()) {
      throw BackupReader.damaged("a row does not fit its table");
    }
    return IntStream.range(0, columns.size())
        .mapToObj(at -> columns.get(at).argumentOf(row.values().get(at)))
        .toList();
  }

  void add(BackupLine.Row row) {
    List<Object> arguments = argumentsOf(row, columns);
    for (int at = 0; at < arguments.size(); at++) {
      Object argument = arguments.get(at);
      // A batch binds each of its rows by the types of the first, unless they bind themselves.
      batch.bind(
          at,
          argument instanceof Argument bound
              ? bound
              : (Argument) (place, statement, context) -> statement.setObject(place, argument));
      characters += row.values().get(at) instanceof String text ? text.length() : 0;
    }
    batch.add();
    if (batch.size() >= BATCH_ROWS || characters >= BATCH_CHARACTERS) {
      flush();
    }
  }

  void finish() {
    flush();
    Long lastId = table.lastId();
    if (lastId != null && lastId > 0) {
      database.setLastId(handle, table.name(), lastId);
    }
  }

  @Override
  public void close() {
    batch.close();
  }

  private void flush() {
    if (batch.size() > 0) {
      batch.execute();
    }
    characters = 0;
  }
}
