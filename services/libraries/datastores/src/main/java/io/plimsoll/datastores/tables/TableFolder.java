package io.plimsoll.datastores.tables;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.storage.FilePart;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * All that a format may read of a table: files below the datastore's root, whatever the log names.
 * A library's own threads may use it during the reading.
 */
public final class TableFolder {
  private final StorageView storage;
  private final String path;

  /** Takes a path below the root, which is empty for the root itself. */
  public TableFolder(StorageView storage, String path) {
    this.storage = storage;
    this.path = path;
  }

  public String path() {
    return path;
  }

  /** The path below the root of one that starts in this folder. */
  public String resolve(String relative) {
    return confined(path.isEmpty() ? relative : path + "/" + relative);
  }

  /** The path below the root of a URL or an absolute path. */
  public String locate(String location) {
    return confined(storage.pathOf(location).orElseThrow(this::outside));
  }

  /** What a person's own DuckDB calls a path below the root. */
  public String locationOf(String below) {
    return storage.locationOf(below);
  }

  /** The file at a path below the root. */
  public synchronized Optional<StorageEntry> find(String below) throws IOException {
    return storage.file(below);
  }

  /** A file that is never rewritten, by its path below the root. */
  public synchronized StorageEntry unchanging(String below, long size) throws IOException {
    return storage.unchangingFile(below, size);
  }

  /** The files of a folder in this one whose names start in some way, in the order of the names. */
  public synchronized List<StorageEntry> list(String folder, String start) throws IOException {
    return storage.filesStartingWith(resolve(folder), start);
  }

  /** Changes when the file at a path below the root is replaced. Empty if there is none. */
  public String stampOf(String below) throws IOException {
    StorageEntry file = find(below).orElse(null);
    return file == null ? "" : file.size() + "@" + file.lastModified().toEpochMilli();
  }

  /** Where all of a file is on the local disk, until the reading ends. */
  public synchronized Path fetch(StorageEntry file) throws IOException {
    StorageEntry real = file.followLinks().orElseThrow(this::outside);
    if (!real.isFile()) {
      throw new NoSuchFileException(file.path());
    }
    storage.stage(List.of(FilePart.all(real)));
    return real.localPath();
  }

  /** A hint that these files are about to be fetched, which is quicker for all at once. */
  public synchronized void fetchAhead(List<StorageEntry> files) throws IOException {
    storage.stage(files.stream().map(FilePart::all).toList());
  }

  /** A failure whose sentence starts with the table. */
  public UnreadableException failure(String problem) {
    return new UnreadableException(
        (path.isEmpty() ? "The table " : "The table in " + Text.quoted(path) + " ") + problem);
  }

  public void requireFew(int files) {
    if (files > TableSnapshot.MAX_FILES) {
      throw failure("has over 100,000 files. Compact it.");
    }
  }

  private String confined(String below) {
    if (StorageEntry.mayLeaveRoot(below)) {
      throw outside();
    }
    return below;
  }

  private UnreadableException outside() {
    return failure(
        "has files outside the datastore's path. Give the datastore a path that holds them all.");
  }
}
