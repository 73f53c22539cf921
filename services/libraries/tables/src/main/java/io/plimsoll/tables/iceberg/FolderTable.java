package io.plimsoll.tables.iceberg;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.tables.LakeTable;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableSnapshot;
import io.plimsoll.tables.LibraryFailures;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Files;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;

/** An Iceberg table that is known only by its folder, in which the newest metadata file counts. */
record FolderTable(TableFolder folder) implements LakeTable {
  private static final String METADATA = "metadata";
  private static final int MOST_CANDIDATES = 20;

  /** A table without a catalog has v1, v2 and so on. A catalog adds a UUID to each number. */
  private static final Pattern NAME =
      Pattern.compile("(?:v(\\d{1,18})(?:\\.gz)?|(\\d{5,18})-.*)\\.metadata\\.json(?:\\.gz)?");

  /** The position in the history, the metadata file, and what was around that file. */
  private static final Pattern CURSOR = Pattern.compile("(.*)\t(.*)\t(.*)");

  private record Current(StorageEntry file, TableMetadata metadata) {}

  @Override
  public TableSnapshot snapshot(SqlSession duckDb, @Nullable TableSnapshot earlier)
      throws IOException {
    try {
      Current current = current();
      return new SnapshotReader(
              current.metadata(),
              new IcebergStorage(folder, current.metadata().location()),
              folder.locationOf(current.file().path()))
          .read(earlier);
    } catch (RuntimeException e) {
      throw LibraryFailures.explained(e, folder);
    }
  }

  @Override
  public CommitPage commitsAfter(@Nullable String cursor) throws IOException {
    Matcher last = CURSOR.matcher(String.valueOf(cursor));
    if (cursor != null && last.matches() && last.group(3).equals(surroundingsOf(last.group(2)))) {
      return new CommitPage(List.of(), cursor);
    }
    try {
      Current current = current();
      String name = current.file().name();
      CommitPage page =
          new History(current.metadata()).after(last.matches() ? last.group(1) : cursor);
      // With a later file there already, or more commits to tell, the next look must not be cut
      // short.
      boolean isAtEnd = page.commits().size() < CommitPage.MAX_COMMITS && next(name).isEmpty();
      return new CommitPage(
          page.commits(), page.cursor() + "\t" + name + "\t" + (isAtEnd ? stampsOf(name) : ""));
    } catch (RuntimeException e) {
      throw LibraryFailures.explained(e, folder);
    }
  }

  /** Changes with any commit, and when a table is made anew in the folder. */
  private String surroundingsOf(String name) throws IOException {
    return next(name) + stampsOf(name);
  }

  private String next(String name) throws IOException {
    long next = versionOf(name) + 1;
    return namesStartingWith(
        name.startsWith("v") ? "v" + next + "." : String.format(Locale.ROOT, "%05d-", next));
  }

  private String stampsOf(String name) throws IOException {
    return folder.stampOf(folder.resolve(METADATA + "/" + name))
        + "/"
        + namesStartingWith("00000-").hashCode();
  }

  private String namesStartingWith(String start) throws IOException {
    return folder.list(METADATA, start).stream()
        .map(StorageEntry::name)
        .filter(NAME.asMatchPredicate())
        .collect(joining(" "));
  }

  /**
   * The file with the highest number, unless the one that was written last follows it, or is of a
   * newer table: one that is dropped from a catalog may leave its files behind.
   */
  private Current current() throws IOException {
    List<StorageEntry> files =
        folder.list(METADATA, "").stream().filter(it -> NAME.matcher(it.name()).matches()).toList();
    if (files.isEmpty()) {
      throw folder.failure("has no metadata file.");
    }
    long highest = files.stream().mapToLong(it -> versionOf(it.name())).max().orElseThrow();
    if (files.stream().filter(it -> versionOf(it.name()) == highest).count() > MOST_CANDIDATES) {
      throw folder.failure(
          "has metadata files that are not numbered in turn, as Nessie's are. Give the datastore the catalog.");
    }
    StorageEntry lastWritten = files.get(0);
    Instant writtenAt = Instant.MIN;
    List<Current> candidates = new ArrayList<>();
    for (StorageEntry file : files) {
      if (versionOf(file.name()) == highest) {
        candidates.add(read(file));
      }
      Instant modified = file.name().startsWith("v") ? Instant.MIN : file.lastModified();
      if (modified.isAfter(writtenAt)) {
        lastWritten = file;
        writtenAt = modified;
      }
    }
    if (writtenAt.isAfter(Instant.MIN) && versionOf(lastWritten.name()) != highest) {
      Current other = read(lastWritten);
      candidates.removeIf(it -> isSameTable(it, other) && follows(other, it));
      if (candidates.stream()
          .noneMatch(
              it ->
                  isSameTable(it, other)
                      && it.metadata().lastUpdatedMillis()
                          >= other.metadata().lastUpdatedMillis())) {
        candidates.add(other);
      }
    }
    Current newest =
        Collections.max(candidates, comparingLong(it -> it.metadata().lastUpdatedMillis()));
    if (candidates.stream().filter(it -> isSameTable(it, newest)).count() > 1) {
      throw folder.failure(
          "has two newest metadata files, and only its catalog knows which was committed. Try again after the load, or give the datastore the catalog.");
    }
    return newest;
  }

  private Current read(StorageEntry file) throws IOException {
    return new Current(
        file, TableMetadataParser.read(Files.localInput(folder.fetch(file).toFile())));
  }

  /** The numbers start again when a table is registered in another catalog. */
  private static boolean follows(Current later, Current earlier) {
    return later.metadata().lastSequenceNumber() > earlier.metadata().lastSequenceNumber()
        || later.metadata().previousFiles().stream()
            .anyMatch(it -> it.file().endsWith("/" + earlier.file().name()));
  }

  private static boolean isSameTable(Current one, Current other) {
    return Objects.equals(one.metadata().uuid(), other.metadata().uuid());
  }

  private static long versionOf(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches() ? Long.parseLong(requireNonNullElse(parts.group(1), parts.group(2))) : 0;
  }
}
