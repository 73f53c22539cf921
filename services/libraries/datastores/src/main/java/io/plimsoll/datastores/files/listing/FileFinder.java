package io.plimsoll.datastores.files.listing;

import io.plimsoll.core.containers.DatedPath;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a container's name stands for, and never one outside the root. */
public final class FileFinder {
  private static final int MAX_FILES = 100_000;
  private static final String ANY_FOLDERS = "**";
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final Pattern BESIDE_THE_DATA =
      Pattern.compile(
          "(?is).*(\\.(crc|metadata|manifest|checksum|md5|sha1|sha256|done|ok)|_\\$folder\\$)"
              + "|manifest(\\.json)?|success|thumbs\\.db|desktop\\.ini");

  /** By real path, so that a file which two links lead to is counted once. */
  private final SortedMap<String, DataFile> found = new TreeMap<>();

  private final Set<Visit> visited = new HashSet<>();

  /** The files and folders that the whole name matches. */
  private final List<StorageEntry> matches = new ArrayList<>();

  private record Visit(String realPath, int partsLeft) {}

  /** The names of the files that count, by how the paths start in each folder that has a log. */
  private final Map<String, Set<String>> committed = new HashMap<>();

  private final FileFormat format;

  private FileFinder(FileFormat format) {
    this.format = format;
  }

  /** At least one file. A name that exists is taken as it stands, even if it looks like a glob. */
  public static List<DataFile> find(StorageView storage, String container, FileFormat format)
      throws IOException {
    List<String> parts = Arrays.stream(container.split("/")).filter(p -> !p.isEmpty()).toList();
    if (StorageEntry.mayLeaveRoot(container) || container.contains("://")) {
      throw outside(container);
    }
    FileFinder finder = new FileFinder(format);
    for (StorageEntry folder : storage.above()) {
      finder.readLogOf(folder);
    }
    try {
      finder.follow(storage.root(), parts);
      for (StorageEntry entry : finder.matchesOf(String.join("/", parts))) {
        finder.walk(entry, List.of());
      }
    } catch (InvalidPathException | PatternSyntaxException e) {
      throw new UnreadableException(
          "%s is neither a file nor a well-formed glob. Check the name."
              .formatted(Text.quoted(container)));
    }
    if (finder.found.isEmpty()) {
      throw new UnreadableException(
          "There is no file at %s. Check the name, which is a path below the datastore's folder."
              .formatted(Text.quoted(container)));
    }
    return List.copyOf(finder.found.values());
  }

  /** A feed's question marks stand for dates, so feed_????????.csv leaves out feed_archived.csv. */
  private List<StorageEntry> matchesOf(String name) {
    if (!name.contains("?")) {
      return matches;
    }
    Map<String, String> feeds =
        DatedPath.feedsOf(matches.stream().map(StorageEntry::path).toList());
    return feeds.containsValue(name)
        ? matches.stream().filter(entry -> name.equals(feeds.get(entry.path()))).toList()
        : matches;
  }

  private void follow(StorageEntry entry, List<String> parts) throws IOException {
    if (parts.isEmpty()) {
      matches.add(entry);
    } else {
      walk(entry, parts);
    }
  }

  /** Adds what {@code parts} matches below an entry; with no parts left, all that is there. */
  private void walk(StorageEntry entry, List<String> parts) throws IOException {
    FileText.stopIfInterrupted();
    boolean isFolder = entry.isFolder();
    if (!isFolder && !parts.isEmpty()) {
      return;
    }
    StorageEntry real = entry.followLinks().orElseThrow(() -> outside(entry.path()));
    if (!visited.add(new Visit(real.path(), parts.size()))) {
      return;
    }
    if (!isFolder) {
      add(entry.path(), real);
      return;
    }
    readLogOf(real);
    if (parts.isEmpty() || parts.get(0).equals(ANY_FOLDERS)) {
      entry.listAhead();
    }
    if (parts.isEmpty()) {
      for (StorageEntry child : children(entry)) {
        walk(child, parts);
      }
    } else {
      match(entry, parts);
    }
  }

  private void readLogOf(StorageEntry folder) throws IOException {
    TableLogs.requireNone(folder);
    String start =
        folder.path().isEmpty() || folder.path().startsWith("..") ? "" : folder.path() + "/";
    TableLogs.committedIn(folder).ifPresent(names -> committed.put(start, names));
  }

  private void match(StorageEntry folder, List<String> parts) throws IOException {
    String part = parts.get(0);
    List<String> rest = parts.subList(1, parts.size());
    Optional<StorageEntry> named = folder.find(part);
    if (named.isPresent()) {
      follow(named.get(), rest);
    } else if (part.equals(ANY_FOLDERS)) {
      follow(folder, rest);
      for (StorageEntry child : children(folder)) {
        walk(child, parts);
      }
    } else if (WILDCARD.matcher(part).find()) {
      Glob glob = new Glob(part);
      for (StorageEntry child : children(folder)) {
        if (glob.matches(child.name())) {
          follow(child, rest);
        }
      }
    }
  }

  private static List<StorageEntry> children(StorageEntry folder) throws IOException {
    return folder.list().stream().filter(entry -> !isBookkeeping(entry)).toList();
  }

  /** What writers leave beside the data. As in Spark, {@code _day=1} is a partition. */
  static boolean isBookkeeping(StorageEntry entry) {
    String name = entry.name();
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.startsWith("~$")
        || (BESIDE_THE_DATA.matcher(name).matches() && !entry.isFolder());
  }

  private void add(String name, StorageEntry file) {
    if (!file.isFile()) {
      throw new UnreadableException(
          Text.quoted(name) + " is a pipe or a device. Plimsoll reads only ordinary files.");
    }
    if (committed.entrySet().stream()
        .allMatch(
            log -> !file.path().startsWith(log.getKey()) || log.getValue().contains(file.name()))) {
      found.put(file.path(), DataFile.of(name, file, format));
    }
    if (found.size() > MAX_FILES) {
      throw new UnreadableException(
          "The container has over 100,000 files. Monitor a part of it, with a narrower glob.");
    }
  }

  private static UnreadableException outside(String name) {
    return new UnreadableException(
        "%s leads outside the datastore's folder. Name a path below it, without '..'."
            .formatted(Text.quoted(name)));
  }
}
