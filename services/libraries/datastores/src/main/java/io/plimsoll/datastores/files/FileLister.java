package io.plimsoll.datastores.files;

import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.ReadErrors;
import io.plimsoll.datastores.UnreadableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the containers below a folder, by their names alone. */
public final class FileLister {
  private static final Pattern PARTITION = Pattern.compile("[^=]+=.*");

  /** As Spark, Hadoop, Dask, Arrow, DuckDB and Hive name the parts of one table. */
  private static final Pattern PART =
      Pattern.compile(
          "(part[-_.]([mr]-)?[0-9]+\\b|part[-_][0-9]+_|data_[0-9]{1,3}\\.|[0-9]{6}_[0-9]\\b).*");

  private final Path root;
  private final List<String> containers = new ArrayList<>();

  /** The real paths of the folders being walked, to which a link may lead back. */
  private final Set<Path> above = new HashSet<>();

  private FileLister(Path root) {
    this.root = root;
  }

  static List<String> containersBelow(Path root) throws IOException {
    FileLister lister = new FileLister(FileFinder.realRoot(root));
    lister.walk(lister.root);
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

  private void walk(Path folder) throws IOException {
    Path real = folder.toRealPath();
    if (!above.add(real)) {
      return;
    }
    try {
      List<Path> entries = entries(folder);
      List<Path> children = entries.stream().filter(this::mayHoldRows).toList();
      if (entries.stream().anyMatch(entry -> FileFinder.TABLE_LOGS.contains(nameOf(entry)))
          || (!children.isEmpty() && children.stream().allMatch(FileLister::isPart))) {
        add(folder);
        return;
      }
      for (Path child : children) {
        FileText.stopIfInterrupted();
        visit(child);
      }
    } finally {
      above.remove(real);
    }
  }

  private void visit(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      add(path);
      return;
    }
    try {
      walk(path);
    } catch (AccessDeniedException | NoSuchFileException closedOrGone) {
      // One folder that cannot be entered must not hide the others.
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e);
    }
  }

  private boolean mayHoldRows(Path path) {
    String name = nameOf(path);
    try {
      return !FileFinder.isBookkeeping(name)
          && (Files.isDirectory(path)
              || (Files.isRegularFile(path) && DataFile.hasKnownFormat(name)))
          && path.toRealPath().startsWith(root);
    } catch (IOException gone) {
      return false;
    }
  }

  private static boolean isPart(Path path) {
    return (Files.isDirectory(path) ? PARTITION : PART).matcher(nameOf(path)).matches();
  }

  private void add(Path path) {
    String name = path.equals(root) ? "." : root.relativize(path).toString();
    if (ReadErrors.isAcceptable(name)) {
      containers.add(name);
    }
    if (containers.size() > Datastore.MAX_DISCOVERED) {
      throw new UnreadableException(
          "The folder holds over 250,000 containers. Point the datastore at a part of it.");
    }
  }

  private static String nameOf(Path path) {
    return path.getFileName().toString();
  }
}
