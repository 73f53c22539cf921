package io.plimsoll.datastores.storage;

import java.io.IOException;
import java.util.List;

/**
 * A tree of folders and files, such as a local folder or a bucket. Several threads use it at once.
 */
public interface Storage {
  /**
   * The top folder as it is now. DuckDB may read only what lies below its {@link
   * StorageEntry#localPath}.
   *
   * @throws io.plimsoll.datastores.UnreadableException if it does not exist
   */
  StorageEntry root() throws IOException;

  /** The folders that hold the root, in which the log of a table may lie. */
  default List<StorageEntry> above() throws IOException {
    return List.of();
  }
}
