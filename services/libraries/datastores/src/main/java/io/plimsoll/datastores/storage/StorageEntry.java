package io.plimsoll.datastores.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A folder or a file in a {@link Storage}. Its methods throw {@link
 * java.nio.file.AccessDeniedException} if it may not be read, and {@link
 * java.nio.file.NoSuchFileException} if it is gone.
 */
public interface StorageEntry {
  /** Below the root, with a slash between its parts. The root's is empty. */
  String path();

  /** The last part of the path. */
  default String name() {
    return path().substring(path().lastIndexOf('/') + 1);
  }

  /** Whether a path is absolute, or has a part that could lead above the root. */
  static boolean mayLeaveRoot(String path) {
    return path.startsWith("/") || ("/" + path + "/").contains("/../");
  }

  boolean isFolder();

  /** Whether it is an ordinary file. A pipe or a broken link is neither that nor a folder. */
  boolean isFile();

  /** The same entry by a path with no link in it. Empty if that lies outside the root. */
  default Optional<StorageEntry> followLinks() throws IOException {
    return Optional.of(this);
  }

  /** What is directly in this folder, in the order of the names. */
  List<StorageEntry> list() throws IOException;

  /** A hint that all below this folder is about to be listed. */
  default void listAhead() throws IOException {}

  /** What is at a path below this folder, if anything is. */
  Optional<StorageEntry> find(String relativePath) throws IOException;

  /** In bytes. */
  long size() throws IOException;

  Instant lastModified() throws IOException;

  InputStream open() throws IOException;

  /** Where it is on the local disk once it has been staged. No other file has the same. */
  Path localPath();
}
