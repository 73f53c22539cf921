package io.plimsoll.datastores.tables;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of a table. Two that are equal give the same rows.
 *
 * @param path below the datastore's root
 * @param size in bytes
 * @param storedRows with the deleted ones; null if the log does not tell
 * @param partition by {@link TableColumn#key}, the text of each value that all its rows share
 */
public record TableFile(
    String path,
    long size,
    @Nullable Long storedRows,
    Map<String, Optional<String>> partition,
    Deletes deletes) {
  /** Its rows that are not deleted, if the log tells. */
  public OptionalLong rows() {
    Deletes.Vector vector = deletes.vector();
    return storedRows == null || !deletes.files().isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(storedRows - (vector == null ? 0 : vector.rows()));
  }

  /** Every reading looks up all of a table's files, and a string remembers its hash. */
  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
