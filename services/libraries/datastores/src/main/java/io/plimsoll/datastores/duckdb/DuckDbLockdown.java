package io.plimsoll.datastores.duckdb;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.UnreadableException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Confines a DuckDB instance, for as long as it runs. */
public final class DuckDbLockdown {
  // The order matters: the last two forbid the others. The caches would know a rewritten file only
  // by its modification time, which a copy can preserve.
  private static final String SETTINGS =
      """
      SET autoinstall_known_extensions = false;
      SET autoload_known_extensions = false;
      SET allow_community_extensions = false;
      SET allow_persistent_secrets = false;
      SET memory_limit = '%sMiB';
      SET GLOBAL TimeZone = 'UTC';
      SET enable_external_file_cache = false;
      SET GLOBAL parquet_metadata_cache = false;
      SET temp_directory = %s;
      SET allowed_directories = [%s];
      SET enable_external_access = false;
      SET lock_configuration = true
      """;

  private DuckDbLockdown() {}

  /** Leaves it no folder but these. */
  public static void apply(Connection connection, Path spill, List<Path> readable, int memoryMib)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          SETTINGS.formatted(
              memoryMib,
              DuckDbLiterals.text(spill.toAbsolutePath().toString()),
              readable.stream()
                  .map(folder -> DuckDbLiterals.text(folder.toString()))
                  .collect(joining(", "))));
    }
  }

  public static UnreadableException cannotSpill() {
    return new UnreadableException(
        "Plimsoll cannot create its folder for temporary files. Make its data folder writable.");
  }
}
