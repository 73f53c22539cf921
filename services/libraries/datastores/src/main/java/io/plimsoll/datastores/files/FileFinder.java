package io.plimsoll.datastores.files;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a container's name stands for, and never one outside the root. */
final class FileFinder {
  private static final int MAX_FILES = 100_000;
  private static final String ANY_FOLDERS = "**";
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  static final Set<String> TABLE_LOGS = Set.of("_delta_log", ".hoodie");

  private final Path root;

  /** By real path, so that a file which two links lead to is counted once. */
  private final SortedMap<Path, DataFile> found = new TreeMap<>();

  private final Set<Visit> visited = new HashSet<>();

  private record Visit(Path realPath, int partsLeft) {}

  private FileFinder(Path root) {
    this.root = root;
  }

  /** A finder for one search. */
  static FileFinder below(Path root) throws IOException {
    return new FileFinder(realRoot(root));
  }

  static Path realRoot(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new UnreadableException(
          "The datastore's folder does not exist. Check its path, and that it is mounted.");
    }
    return root.toRealPath();
  }

  /** At least one file. A name that exists is taken as it stands, even if it looks like a glob. */
  List<DataFile> find(String container) throws IOException {
    List<String> parts = Arrays.stream(container.split("/")).filter(p -> !p.isEmpty()).toList();
    if (container.startsWith("/") || container.contains("://") || parts.contains("..")) {
      throw outside(container);
    }
    try {
      walk(root, parts);
    } catch (InvalidPathException | PatternSyntaxException e) {
      throw new UnreadableException(
          "%s is neither a file nor a well-formed glob. Check the name."
              .formatted(Text.quoted(container)));
    }
    if (found.isEmpty()) {
      throw new UnreadableException(
          "There is no file at %s. Check the name, which is a path below the datastore's folder."
              .formatted(Text.quoted(container)));
    }
    return List.copyOf(found.values());
  }

  /** Adds what {@code parts} matches below {@code path}; with no parts left, all that is there. */
  private void walk(Path path, List<String> parts) throws IOException {
    FileText.stopIfInterrupted();
    boolean isFolder = Files.isDirectory(path);
    if (!isFolder && !parts.isEmpty()) {
      return;
    }
    Path real = path.toRealPath();
    if (!real.startsWith(root)) {
      throw outside(nameOf(path));
    }
    if (!visited.add(new Visit(real, parts.size()))) {
      return;
    }
    if (!isFolder) {
      add(path, real);
    } else if (parts.isEmpty()) {
      for (Path child : children(path)) {
        walk(child, parts);
      }
    } else {
      match(path, parts);
    }
  }

  private void match(Path folder, List<String> parts) throws IOException {
    String part = parts.get(0);
    List<String> rest = parts.subList(1, parts.size());
    if (exists(folder.resolve(part))) {
      walk(folder.resolve(part), rest);
    } else if (part.equals(ANY_FOLDERS)) {
      walk(folder, rest);
      for (Path child : children(folder)) {
        walk(child, parts);
      }
    } else if (WILDCARD.matcher(part).find()) {
      Glob glob = new Glob(part);
      for (Path child : children(folder)) {
        if (glob.matches(child.getFileName().toString())) {
          walk(child, rest);
        }
      }
    }
  }

  /** Unlike {@link Files#exists}, it does not take a closed folder for an empty one. */
  private static boolean exists(Path path) throws AccessDeniedException {
    try {
      Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return true;
    } catch (AccessDeniedException e) {
      throw e;
    } catch (IOException e) {
      return false;
    }
  }

  private List<Path> children(Path folder) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (TABLE_LOGS.contains(name)) {
          throw new UnreadableException(
              ("%s is a Delta or Hudi table, whose files also hold deleted rows. Send its count"
                      + " with the load event instead.")
                  .formatted(Text.quoted(nameOf(folder))));
        }
        if (!isBookkeeping(name)) {
          children.add(entry);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    Collections.sort(children);
    return children;
  }

  /** What writers leave beside the data. As in Spark, {@code _day=1} is a partition. */
  static boolean isBookkeeping(String name) {
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.startsWith("~$")
        || name.endsWith(".crc")
        || name.endsWith("_$folder$");
  }

  private void add(Path path, Path real) {
    DataFile file = DataFile.of(nameOf(path), real);
    if (!Files.isRegularFile(real)) {
      throw file.failure("is a pipe or a device. Plimsoll reads only ordinary files.");
    }
    found.put(real, file);
    if (found.size() > MAX_FILES) {
      throw new UnreadableException(
          "The container has over 100,000 files. Monitor a part of it, with a narrower glob.");
    }
  }

  private String nameOf(Path path) {
    return root.relativize(path).toString();
  }

  private static UnreadableException outside(String name) {
    return new UnreadableException(
        "%s leads outside the datastore's folder. Name a path below it, without '..'."
            .formatted(Text.quoted(name)));
  }
}
