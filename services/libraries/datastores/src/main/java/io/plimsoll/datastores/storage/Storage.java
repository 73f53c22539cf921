package io.plimsoll.datastores.storage;

import java.io.IOException;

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
}
