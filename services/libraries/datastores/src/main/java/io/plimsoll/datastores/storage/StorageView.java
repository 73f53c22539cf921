package io.plimsoll.datastores.storage;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import java.io.IOException;
import java.util.List;

/** A {@link Storage} as one reading sees it. What it has staged stays until it is closed. */
public interface StorageView extends AutoCloseable {
  StorageEntry root();

  /** The folders that hold the root, in which the log of a table may lie. */
  default List<StorageEntry> above() {
    return List.of();
  }

  /** Puts these bytes at their files' {@link StorageEntry#localPath}, if they are not there. */
  default void stage(List<FilePart> parts) throws IOException {}

  /** Whether a staged file has only the parts that were asked for, and holes between them. */
  default boolean leavesHoles() {
    return false;
  }

  /** A statement that names the files as a person would, and not by their local paths. */
  default String portable(String sql) {
    return DuckDbLiterals.below(root().localPath(), sql);
  }

  @Override
  default void close() {}
}
