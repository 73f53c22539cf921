package io.plimsoll.datastores.files.listing;

import io.plimsoll.core.containers.DatedPath;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.TableParts;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.UnavailableException;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.csv.CsvParts;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.storage.StorageEntry;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Lists the containers below a folder. It opens only files whose names tell no type. */
public final class FileLister {
  private final List<String> containers = new ArrayList<>();

  /** The real paths of the folders being walked, to which a link may lead back. */
  private final Set<String> above = new HashSet<>();

  /** Those with a log, which are never parts of a feed. */
  private final Set<String> tables = new HashSet<>();

  private FileLister() {}

  public static List<String> containersBelow(StorageEntry root) throws IOException {
    FileLister lister = new FileLister();
    lister.walk(root);
    Map<String, String> feeds =
        DatedPath.feedsOf(
            lister.containers.stream().filter(it -> !lister.tables.contains(it)).toList());
    return lister.containers.stream().map(it -> feeds.getOrDefault(it, it)).distinct().toList();
  }

  /**
   * The file or the folder of parts that holds a path below the root. Empty if the path leads
   * outside.
   */
  public static Optional<String> containerOf(String path) {
    String name = TableParts.tableOf(path, DataFile.hasKnownType(path));
    return List.of(path.split("/", -1)).contains("..")
        ? Optional.empty()
        : Optional.of(name.isEmpty() ? "." : name);
  }

  private void walk(StorageEntry folder) throws IOException {
    String real = folder.followLinks().orElse(folder).path();
    if (!above.add(real)) {
      return;
    }
    try {
      if (TableLogs.formatOf(folder).isPresent()) {
        tables.add(folder.path());
        add(folder);
        return;
      }
      List<StorageEntry> children = folder.list().stream().filter(FileLister::mayHoldRows).toList();
      if (!children.isEmpty() && children.stream().allMatch(FileLister::isPart)) {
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
    try {
      return !FileFinder.isBookkeeping(entry)
          && entry.followLinks().isPresent()
          && (entry.isFolder() || (entry.isFile() && isDataFile(entry)));
    } catch (UnavailableException e) {
      throw e;
    } catch (IOException | UnreadableException goneOrNoRows) {
      return false;
    }
  }

  /** Of the names that tell no type, only those which exports often have are worth a look. */
  private static boolean isDataFile(StorageEntry file) throws IOException {
    String name = file.name();
    if (DataFile.hasKnownType(name)) {
      return true;
    }
    if (!DataFile.extensionOf(name).matches("|txt|dat|out")) {
      return false;
    }
    if (TableParts.isPart(name)) {
      return true;
    }
    DataFile sniffed = DataFile.of(name, file, FileFormat.NONE).identified();
    return sniffed.type() != FileType.CSV || CsvParts.isTable(sniffed);
  }

  private static boolean isPart(StorageEntry entry) {
    return entry.isFolder()
        ? TableParts.isPartition(entry.name())
        : TableParts.isPart(entry.name());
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
