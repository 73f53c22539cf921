package io.plimsoll.tables.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.Commit;
import io.plimsoll.core.containers.CommitPage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** The commits that led to an Iceberg table's current snapshot. Other branches do not count. */
record History(TableMetadata metadata) {
  /** A snapshot's id and its time. */
  private static final Pattern CURSOR = Pattern.compile("iceberg (-?\\d+) (\\d+)");

  private static final long NO_SNAPSHOT = -1;

  Optional<Instant> changedAt() {
    return lastChange().map(it -> Instant.ofEpochMilli(it.timestampMillis()));
  }

  /** As {@link io.plimsoll.datastores.tables.LakeTable#commitsAfter}. */
  CommitPage after(@Nullable String cursor) {
    Snapshot current = metadata.currentSnapshot();
    Matcher last = CURSOR.matcher(String.valueOf(cursor));
    if (cursor == null || !last.matches()) {
      return new CommitPage(
          lastChange().map(History::asCommit).stream().toList(), cursorAt(current));
    }
    long id = Long.parseLong(last.group(1));
    long millis = Long.parseLong(last.group(2));
    if (id == (current == null ? NO_SNAPSHOT : current.snapshotId())) {
      return new CommitPage(List.of(), cursor);
    }
    List<Snapshot> line = newestFirst();
    boolean descends = line.stream().anyMatch(it -> Long.valueOf(id).equals(it.parentId()));
    List<Snapshot> later =
        new ArrayList<>(
            line.stream()
                .takeWhile(it -> descends ? it.snapshotId() != id : it.timestampMillis() > millis)
                .toList());
    Collections.reverse(later);
    List<Commit> commits = new ArrayList<>();
    for (Snapshot snapshot : later) {
      if (changesRows(snapshot)) {
        commits.add(asCommit(snapshot));
      }
      if (commits.size() == CommitPage.MAX_COMMITS) {
        return new CommitPage(commits, cursorAt(snapshot));
      }
    }
    // The table was rolled back, or replaced by an empty one.
    if (commits.isEmpty()
        && id != NO_SNAPSHOT
        && (later.isEmpty() || later.get(0).parentId() == null)) {
      long at = metadata.lastUpdatedMillis();
      commits.add(new Commit("metadata-" + at, Instant.ofEpochMilli(at), 0L));
    }
    return new CommitPage(commits, cursorAt(current));
  }

  /** The last commit that brought rows. */
  private Optional<Snapshot> lastChange() {
    return newestFirst().stream()
        .filter(it -> changesRows(it) && !Objects.equals(asCommit(it).rowsAdded(), 0L))
        .findFirst();
  }

  private List<Snapshot> newestFirst() {
    List<Snapshot> line = new ArrayList<>();
    Snapshot current = metadata.currentSnapshot();
    if (current != null) {
      SnapshotUtil.ancestorsOf(current.snapshotId(), metadata::snapshot).forEach(line::add);
    }
    return line;
  }

  /** A writer that keeps no counts is taken at its operation's word. */
  private static boolean changesRows(Snapshot snapshot) {
    Map<String, String> summary = summaryOf(snapshot);
    return !DataOperations.REPLACE.equals(snapshot.operation())
        && (!summary.containsKey(SnapshotSummary.TOTAL_RECORDS_PROP)
            || Stream.of(
                    SnapshotSummary.ADDED_RECORDS_PROP,
                    SnapshotSummary.DELETED_RECORDS_PROP,
                    SnapshotSummary.ADDED_DELETE_FILES_PROP)
                .anyMatch(count -> !summary.getOrDefault(count, "0").equals("0")));
  }

  private static Commit asCommit(Snapshot snapshot) {
    Map<String, String> summary = summaryOf(snapshot);
    String added =
        summary.getOrDefault(
            SnapshotSummary.ADDED_RECORDS_PROP,
            summary.containsKey(SnapshotSummary.TOTAL_RECORDS_PROP) ? "0" : "");
    return new Commit(
        "snapshot-" + snapshot.snapshotId(),
        Instant.ofEpochMilli(snapshot.timestampMillis()),
        added.matches("\\d{1,18}") ? Long.valueOf(added) : null);
  }

  private static Map<String, String> summaryOf(Snapshot snapshot) {
    return requireNonNullElse(snapshot.summary(), Map.of());
  }

  private static String cursorAt(@Nullable Snapshot snapshot) {
    return snapshot == null
        ? "iceberg " + NO_SNAPSHOT + " 0"
        : "iceberg " + snapshot.snapshotId() + " " + snapshot.timestampMillis();
  }
}
