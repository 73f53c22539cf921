package io.plimsoll.datastores.files.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.tables.TableFormat;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Folders in which a log says which files and rows are the table's. */
public final class TableLogs {
  private static final Map<String, String> FORMATS =
      new TreeMap<>(Map.of("_delta_log", "Delta", ".hoodie", "Hudi", "snapshot/LATEST", "Paimon"));

  private static final Pattern COMMITTED = Pattern.compile("\"path\":\"(?:[^\"]*/)?([^\"/]+)\"");

  private TableLogs() {}

  /** Refuses to read a table's folder as plain files, which also hold deleted rows. */
  static void requireNone(StorageEntry folder) throws IOException {
    Optional<String> format = formatOf(folder);
    if (format.isPresent()) {
      boolean canBeRead =
          TableFormat.registered().stream().anyMatch(it -> it.name().equals(format.get()));
      throw new UnreadableException(
          "%s is %s %s table, whose files also hold deleted rows. %s"
              .formatted(
                  folder.path().isEmpty() || folder.path().startsWith("..")
                      ? "The datastore's folder, or one above it,"
                      : Text.quoted(folder.path()),
                  format.get().matches("[AEIOU].*") ? "an" : "a",
                  format.get(),
                  canBeRead
                      ? "Name the table's own folder, with no glob."
                      : "Send its count with the load event instead."));
    }
  }

  /** Such as "Delta". Empty for an ordinary folder. */
  public static Optional<String> formatOf(StorageEntry folder) throws IOException {
    try {
      List<StorageEntry> iceberg =
          entriesOf(folder, "metadata").stream()
              .filter(
                  it -> it.name().matches("(v\\d+(\\.gz)?|\\d{5,}-.*)\\.metadata\\.json(\\.gz)?"))
              .toList();
      for (Map.Entry<String, String> log : FORMATS.entrySet()) {
        if (folder.find(log.getKey()).isPresent()
            && !wasLeftBehind(folder, log.getKey(), iceberg)) {
          return Optional.of(log.getValue());
        }
      }
      return iceberg.stream().findAny().map(it -> "Iceberg");
    } catch (AccessDeniedException closed) {
      return Optional.empty();
    }
  }

  /**
   * A table that was migrated to Iceberg in place keeps its old log. One that is only mirrored as
   * Iceberg has that metadata written soon after each commit.
   */
  private static boolean wasLeftBehind(StorageEntry folder, String log, List<StorageEntry> iceberg)
      throws IOException {
    List<StorageEntry> commits = iceberg.isEmpty() ? List.of() : entriesOf(folder, log);
    return !commits.isEmpty()
        && lastWritten(commits).plus(Duration.ofHours(1)).isBefore(lastWritten(iceberg));
  }

  private static Instant lastWritten(List<StorageEntry> entries) throws IOException {
    Instant last = Instant.EPOCH;
    for (StorageEntry entry : entries) {
      last = entry.isFile() && entry.lastModified().isAfter(last) ? entry.lastModified() : last;
    }
    return last;
  }

  /** The names of the files that a Spark stream has committed here. Empty if none writes here. */
  static Optional<Set<String>> committedIn(StorageEntry folder) throws IOException {
    List<StorageEntry> log = entriesOf(folder, "_spark_metadata");
    Set<String> names = new HashSet<>();
    for (StorageEntry batch : log) {
      if (batch.isFile() && batch.name().matches("\\d+(\\.compact)?")) {
        try (BufferedReader lines =
            new BufferedReader(new InputStreamReader(batch.open(), UTF_8))) {
          lines
              .lines()
              .map(COMMITTED::matcher)
              .filter(Matcher::find)
              .forEach(it -> names.add(it.group(1)));
        }
      }
    }
    return log.isEmpty() ? Optional.empty() : Optional.of(names);
  }

  private static List<StorageEntry> entriesOf(StorageEntry folder, String name) throws IOException {
    try {
      Optional<StorageEntry> inner = folder.find(name).filter(StorageEntry::isFolder);
      return inner.isPresent() ? inner.get().list() : List.of();
    } catch (AccessDeniedException closed) {
      return List.of();
    }
  }
}
