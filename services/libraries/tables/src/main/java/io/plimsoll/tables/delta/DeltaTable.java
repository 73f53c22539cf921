package io.plimsoll.tables.delta;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.utils.CloseableIterator;
import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.tables.LakeTable;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableFile;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableSnapshot;
import io.plimsoll.tables.LibraryFailures;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table. Kernel replays its log and decides whether it can be read. After that, a commit
 * that only adds and removes files is applied to the snapshot before it.
 */
record DeltaTable(TableFolder folder) implements LakeTable {
  /** For more, Kernel is quicker, since it starts from a checkpoint. */
  private static final int MAX_COMMITS_APPLIED = 50;

  /** Takes the stamp of the version's file. */
  private record Snapshot(
      String folder,
      long version,
      String stamp,
      List<TableColumn> columns,
      List<TableFile> files,
      @Nullable Instant changedAt,
      String scanSql)
      implements TableSnapshot {}

  @Override
  public TableSnapshot snapshot(SqlSession duckDb, @Nullable TableSnapshot earlier)
      throws IOException {
    try {
      Optional<Snapshot> advanced =
          earlier instanceof Snapshot known && log().stillHas(known.version(), known.stamp())
              ? advance(known)
              : Optional.empty();
      return advanced.isPresent() ? advanced.get() : replay(new DeltaEngine(folder, duckDb));
    } catch (UnsupportedTableFeatureException e) {
      throw folder.failure(
          "needs a feature of Delta that Plimsoll cannot read: %s."
              .formatted(Text.shortened(String.join(", ", e.getUnsupportedFeatures()))));
    } catch (TableNotFoundException e) {
      throw log().noCommit();
    } catch (JsonProcessingException | RuntimeException e) {
      if (String.valueOf(e.getMessage()).contains("catalogManaged")) {
        throw folder.failure("has its commits managed by a catalog, which Plimsoll cannot ask.");
      }
      throw LibraryFailures.explained(e, folder);
    }
  }

  @Override
  public CommitPage commitsAfter(@Nullable String cursor) throws IOException {
    try {
      return log().commitsAfter(cursor);
    } catch (JsonProcessingException e) {
      throw LibraryFailures.explained(e, folder);
    }
  }

  private DeltaLog log() {
    return new DeltaLog(folder);
  }

  /** Empty if Kernel must be asked. */
  private Optional<Snapshot> advance(Snapshot known) throws IOException {
    List<TableFile> files = known.files();
    Instant changedAt = known.changedAt();
    for (long version = known.version();
        version < known.version() + MAX_COMMITS_APPLIED;
        version++) {
      DeltaLog.Version next = log().version(version + 1).orElse(null);
      if (next == null) {
        return Optional.of(
            version == known.version()
                ? known
                : snapshotOf(version, known.columns(), files, changedAt));
      }
      if (next.redefinesTable()) {
        break;
      }
      files = after(next, files);
      changedAt = next.bringsRows() ? next.committedAt() : changedAt;
    }
    return Optional.empty();
  }

  /** A path is in a table once, so a file that is added replaces any other at its path. */
  private List<TableFile> after(DeltaLog.Version commit, List<TableFile> before) {
    Set<String> removed =
        commit.removed().stream().map(it -> DeltaFiles.pathOf(it, folder)).collect(toSet());
    Map<String, TableFile> added = new LinkedHashMap<>();
    commit.added().stream()
        .map(it -> DeltaFiles.of(it, folder))
        .forEach(it -> added.put(it.path(), it));
    List<TableFile> files = new ArrayList<>(before.size() + added.size());
    for (TableFile file : before) {
      if (!added.containsKey(file.path()) && !removed.contains(file.path())) {
        files.add(file);
      }
    }
    files.addAll(added.values());
    folder.requireFew(files.size());
    return files;
  }

  private Snapshot replay(Engine engine) throws IOException {
    SnapshotImpl snapshot =
        (SnapshotImpl) TableManager.loadSnapshot(DeltaStorage.TABLE).build(engine);
    ScanImpl scan = (ScanImpl) snapshot.getScanBuilder().build();
    List<TableFile> files = new ArrayList<>();
    try (CloseableIterator<FilteredColumnarBatch> batches = scan.getScanFiles(engine, true)) {
      while (batches.hasNext()) {
        try (CloseableIterator<Row> rows = batches.next().getRows()) {
          while (rows.hasNext()) {
            Row add = rows.next().getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL);
            files.add(DeltaFiles.of(DeltaLog.JSON.readTree(JsonUtils.rowToJson(add)), folder));
          }
        }
        folder.requireFew(files.size());
      }
    }
    String mapping =
        snapshot.getMetadata().getConfiguration().getOrDefault("delta.columnMapping.mode", "none");
    return snapshotOf(
        snapshot.getVersion(),
        new DeltaColumns(mapping).of(snapshot.getSchema()),
        files,
        log().lastChange(snapshot.getVersion()).map(DeltaLog.Version::committedAt).orElse(null));
  }

  private Snapshot snapshotOf(
      long version, List<TableColumn> columns, List<TableFile> files, @Nullable Instant changedAt)
      throws IOException {
    return new Snapshot(
        folder.path(),
        version,
        log().stampOf(version),
        columns,
        List.copyOf(files),
        changedAt,
        "delta_scan(" + DuckDbLiterals.text(folder.locationOf(folder.path())) + ")");
  }
}
