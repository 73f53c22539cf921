package io.plimsoll.tables.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.plimsoll.core.containers.Commit;
import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.tables.TableFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The commits of a Delta table, each of which is a file with the number of its version. */
record DeltaLog(TableFolder folder) {
  static final String FOLDER = "_delta_log";
  static final ObjectMapper JSON = new ObjectMapper();

  /** How many commits that change no rows are passed over in search of one that does. */
  private static final int MAX_PASSED_OVER = 1_000;

  /** The version, its time and its file's stamp. */
  private static final Pattern CURSOR = Pattern.compile("delta (\\d+) (-?\\d+) (.*)");

  /**
   * One commit.
   *
   * @param redefinesTable whether it sets the schema or the protocol
   */
  record Version(
      long number,
      Instant committedAt,
      List<JsonNode> added,
      List<JsonNode> removed,
      boolean redefinesTable,
      boolean isDelete) {

    /** The files that a DELETE adds hold only rows that it has kept. */
    boolean bringsRows() {
      return changesRows() && !Objects.equals(asCommit().rowsAdded(), 0L);
    }

    /** A compaction says of its files that they change no data. */
    boolean changesRows() {
      return added.stream().anyMatch(Version::isChange)
          || removed.stream().anyMatch(Version::isChange);
    }

    /** A file that is added again with a new deletion vector brings no rows. */
    Commit asCommit() {
      var kept = removed.stream().map(it -> it.path("path").asText()).collect(toSet());
      long rows = 0;
      boolean known = true;
      for (JsonNode file : added) {
        if (!isDelete && isChange(file) && !kept.contains(file.path("path").asText())) {
          Long stored = DeltaFiles.storedRowsOf(file);
          known &= stored != null;
          rows += stored == null ? 0 : stored - file.at("/deletionVector/cardinality").asLong();
        }
      }
      return new Commit(
          "version-" + number + "-" + committedAt.toEpochMilli(), committedAt, known ? rows : null);
    }

    private static boolean isChange(JsonNode file) {
      return file.path("dataChange").asBoolean(true);
    }
  }

  /** Empty if it is yet to come, or has been cleaned away. */
  Optional<Version> version(long number) throws IOException {
    StorageEntry file = number < 0 ? null : folder.find(pathOf(number)).orElse(null);
    if (file == null) {
      return Optional.empty();
    }
    long millis = file.lastModified().toEpochMilli();
    List<JsonNode> added = new ArrayList<>();
    List<JsonNode> removed = new ArrayList<>();
    boolean redefines = false;
    boolean isDelete = false;
    try (BufferedReader lines = Files.newBufferedReader(folder.fetch(file), UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JsonNode action = JSON.readTree(line);
        Optional.of(action.path("add")).filter(JsonNode::isObject).ifPresent(added::add);
        Optional.of(action.path("remove")).filter(JsonNode::isObject).ifPresent(removed::add);
        redefines |= action.hasNonNull("metaData") || action.hasNonNull("protocol");
        JsonNode info = action.path("commitInfo");
        isDelete |= info.path("operation").asText().equals("DELETE");
        millis = info.path("inCommitTimestamp").asLong(info.path("timestamp").asLong(millis));
      }
    }
    return Optional.of(
        new Version(number, Instant.ofEpochMilli(millis), added, removed, redefines, isDelete));
  }

  /** Changes if the table is made anew, and is empty once the version is cleaned away. */
  String stampOf(long version) throws IOException {
    return folder.stampOf(pathOf(version));
  }

  boolean stillHas(long version, String stamp) throws IOException {
    return !stamp.isEmpty() && stamp.equals(stampOf(version));
  }

  /** The last commit up to a version that brought rows. */
  Optional<Version> lastChange(long through) throws IOException {
    for (long number = through; number > through - MAX_PASSED_OVER; number--) {
      Optional<Version> version = version(number);
      if (version.isEmpty() || version.get().bringsRows()) {
        return version;
      }
    }
    return Optional.empty();
  }

  CommitPage commitsAfter(@Nullable String cursor) throws IOException {
    Matcher last = CURSOR.matcher(String.valueOf(cursor));
    if (cursor == null || !last.matches()) {
      Version newest = newest();
      return new CommitPage(
          lastChange(newest.number()).map(Version::asCommit).stream().toList(), cursorAt(newest));
    }
    long number = Long.parseLong(last.group(1));
    return stillHas(number, last.group(3))
        ? following(number, cursor)
        : since(Instant.ofEpochMilli(Long.parseLong(last.group(2))));
  }

  private CommitPage following(long number, String cursor) throws IOException {
    List<Commit> commits = new ArrayList<>();
    Version last = null;
    for (int read = 1; read <= MAX_PASSED_OVER && commits.size() < CommitPage.MAX_COMMITS; read++) {
      Version next = version(number + read).orElse(null);
      if (next == null) {
        break;
      }
      if (next.changesRows()) {
        commits.add(next.asCommit());
      }
      last = next;
    }
    return new CommitPage(commits, last == null ? cursor : cursorAt(last));
  }

  /**
   * For a log that was made anew, copied or cleaned up, in which only the times tell what is new.
   */
  private CommitPage since(Instant time) throws IOException {
    Version newest = newest();
    List<Commit> commits = new ArrayList<>();
    Version each = newest;
    for (int read = 0;
        read < CommitPage.MAX_COMMITS && each != null && each.committedAt().isAfter(time);
        read++) {
      if (each.changesRows()) {
        commits.add(each.asCommit());
      }
      each = version(each.number() - 1).orElse(null);
    }
    Collections.reverse(commits);
    return new CommitPage(commits, cursorAt(newest));
  }

  private Version newest() throws IOException {
    long number =
        folder.list(FOLDER, "").stream()
            .map(StorageEntry::name)
            .filter(name -> name.matches("0\\d{19}\\.json"))
            .mapToLong(name -> Long.parseLong(name.substring(0, 20)))
            .max()
            .orElse(-1);
    return version(number).orElseThrow(this::noCommit);
  }

  UnreadableException noCommit() {
    return folder.failure("has no commit in its _delta_log.");
  }

  private String cursorAt(Version version) throws IOException {
    return "delta %s %s %s"
        .formatted(
            version.number(), version.committedAt().toEpochMilli(), stampOf(version.number()));
  }

  private String pathOf(long version) {
    return folder.resolve(String.format(Locale.ROOT, "%s/%020d.json", FOLDER, version));
  }
}
