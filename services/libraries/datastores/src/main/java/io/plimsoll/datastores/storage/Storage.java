package io.plimsoll.datastores.storage;

import java.io.IOException;
import java.nio.file.Path;

/**
 * A tree of folders and files, such as a local folder or a bucket. Several threads use it at once.
 */
public interface Storage extends AutoCloseable {
  /**
   * The folder in which DuckDB finds the files, and outside which it may read nothing.
   *
   * @throws io.plimsoll.datastores.UnreadableException if it does not exist
   */
  Path localRoot() throws IOException;

  /** For one reading, on one thread. */
  StorageView view() throws IOException;

  @Override
  default void close() {}
}
