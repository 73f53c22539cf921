package io.plimsoll.datastores.storage;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** A {@link Storage} as one reading sees it. What it has staged stays until it is closed. */
public interface StorageView extends AutoCloseable {
  StorageEntry root();

  /** The folders that hold the root, in which the log of a table may lie. */
  default List<StorageEntry> above() {
    return List.of();
  }

  /** The file at a path below the root, found without listing a folder if the storage can. */
  default Optional<StorageEntry> file(String path) throws IOException {
    Optional<StorageEntry> found = root().find(path);
    return (found.isPresent() ? found.get().followLinks() : found).filter(StorageEntry::isFile);
  }

  /**
   * A file that is never rewritten, and whose size is known. A remote storage is not asked.
   *
   * @throws NoSuchFileException now or when it is staged, if there is none below the root
   */
  default StorageEntry unchangingFile(String path, long size) throws IOException {
    return file(path).orElseThrow(() -> new NoSuchFileException(path));
  }

  /** The files directly in a folder whose names start in some way, in the order of the names. */
  default List<StorageEntry> filesStartingWith(String folder, String start) throws IOException {
    Optional<StorageEntry> found = root().find(folder);
    Optional<StorageEntry> real = found.isPresent() ? found.get().followLinks() : found;
    return real.isEmpty() || !real.get().isFolder()
        ? List.of()
        : real.get().list().stream()
            .filter(it -> it.name().startsWith(start) && it.isFile())
            .toList();
  }

  /** The path below the root of a URL or an absolute path. Empty if it lies outside. */
  default Optional<String> pathOf(String location) {
    return Optional.empty();
  }

  /** What a person's own DuckDB, started in the datastore's folder, calls a path below the root. */
  default String locationOf(String path) {
    return path.isEmpty() ? "." : path;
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
