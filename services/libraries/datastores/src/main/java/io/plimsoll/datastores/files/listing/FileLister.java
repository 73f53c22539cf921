package io.plimsoll.datastores.files.listing;

import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.storage.StorageEntry;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Lists the containers below a folder, by their names alone. */
public final class FileLister {
  private static final Pattern PARTITION = Pattern.compile("[^=]+=.*");

  /** As Spark, Hadoop, Dask, Arrow, DuckDB and Hive name the parts of one table. */
  private static final Pattern PART =
      Pattern.compile(
          "(part[-_.]([mr]-)?[0-9]+\\b|part[-_][0-9]+_|data_[0-9]{1,3}\\.|[0-9]{6}_[0-9]\\b).*");

  private final List<String> containers = new ArrayList<>();

  /** The real paths of the folders being walked, to which a link may lead back. */
  private final Set<Path> above = new HashSet<>();

  private FileLister() {}

  public static List<String> containersBelow(StorageEntry root) throws IOException {
    FileLister lister = new FileLister();
    lister.walk(root);
    return lister.containers;
  }

  /**
   * The container that holds a path below the root, as a sync would list it. Empty if the path
   * leads outside.
   */
  public static Optional<String> containerOf(String path) {
    List<String> parts = List.of(path.split("/", -1));
    int last = parts.size() - 1;
    int end = 0;
    while (end <= last
        && !(end == last && PART.matcher(parts.get(end)).matches())
        && !(PARTITION.matcher(parts.get(end)).matches()
            && !(end == last && DataFile.hasKnownFormat(parts.get(end))))) {
      end++;
    }
    String name = String.join("/", parts.subList(0, end));
    return parts.contains("..") ? Optional.empty() : Optional.of(name.isEmpty() ? "." : name);
  }

  private void walk(StorageEntry folder) throws IOException {
    Path real = folder.followLinks().orElse(folder).localPath();
    if (!above.add(real)) {
      return;
    }
    try {
      List<StorageEntry> entries = folder.list();
      List<StorageEntry> children = entries.stream().filter(FileLister::mayHoldRows).toList();
      if (FileFinder.holdsTableLog(entries)
          || (!children.isEmpty() && children.stream().allMatch(FileLister::isPart))) {
        add(folder);
        return;
      }
      for (StorageEntry child : children) {
        FileText.stopIfInterrupted();
        visit(child);
      }
    } finally {
      above.remove(real);
    }
  }

  private void visit(StorageEntry entry) throws IOException {
    if (!entry.isFolder()) {
      add(entry);
      return;
    }
    try {
      walk(entry);
    } catch (AccessDeniedException | NoSuchFileException closedOrGone) {
      // One folder that cannot be entered must not hide the others.
    }
  }

  private static boolean mayHoldRows(StorageEntry entry) {
    String name = entry.name();
    try {
      return !FileFinder.isBookkeeping(name)
          && (entry.isFolder() || (entry.isFile() && DataFile.hasKnownFormat(name)))
          && entry.followLinks().isPresent();
    } catch (IOException gone) {
      return false;
    }
  }

  private static boolean isPart(StorageEntry entry) {
    return (entry.isFolder() ? PARTITION : PART).matcher(entry.name()).matches();
  }

  private void add(StorageEntry entry) {
    String name = entry.path().isEmpty() ? "." : entry.path();
    if (Datastore.isValidName(name)) {
      containers.add(name);
    }
    if (containers.size() > Datastore.MAX_DISCOVERED) {
      throw new UnreadableException(
          "The folder holds over 250,000 containers. Point the datastore at a part of it.");
    }
  }
}
