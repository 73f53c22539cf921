package io.plimsoll.datastores.tables;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a table. It never changes, and outlives the reading that found it. */
public interface TableSnapshot {
  int MAX_FILES = 100_000;

  /** Below the datastore's root. */
  String folder();

  List<TableColumn> columns();

  List<TableFile> files();

  /** When a commit last added rows. Null if the log has no such commit, or no longer. */
  @Nullable Instant changedAt();

  /** What reads the table in a person's own DuckDB, such as {@code delta_scan('orders')}. */
  String scanSql();
}
