package io.plimsoll.datastores.files.tables;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.listing.TableLogs;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.storage.StorageView;
import io.plimsoll.datastores.tables.LakeCatalog;
import io.plimsoll.datastores.tables.LakeTable;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableFormat;
import io.plimsoll.datastores.tables.TableSnapshot;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A datastore's Delta and Iceberg tables, and what it remembers of them between readings. */
public final class LakeTables implements AutoCloseable {
  /** Of all snapshots together, at about 400 bytes each. */
  private static final int MAX_FILES_KEPT = 200_000;

  private final List<TableFormat> formats = TableFormat.registered();
  private final @Nullable LakeCatalog catalog;
  private final CountedFiles counted = new CountedFiles();

  /** To tell a folder's format takes several listings, and it hardly ever changes. */
  private final Cache<String, Located> folders =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).build();

  private final Cache<String, TableSnapshot> snapshots =
      Caffeine.newBuilder()
          .maximumWeight(MAX_FILES_KEPT)
          .<String, TableSnapshot>weigher((name, it) -> it.columns().size() + it.files().size())
          .softValues()
          .build();

  private record Located(TableFormat format, String path) {}

  /** Connects to nothing yet. */
  public LakeTables(Map<String, String> options) {
    catalog =
        formats.stream().flatMap(it -> it.catalogOf(options).stream()).findFirst().orElse(null);
  }

  /** Empty if the datastore has no catalog. */
  public Optional<List<String>> namesInCatalog() {
    return Optional.ofNullable(catalog).map(LakeCatalog::tableNames);
  }

  /** Empty if the name is not a table's. Beside a catalog, only a name with a slash is a path. */
  public Optional<LakeTable> find(StorageView storage, String name) throws IOException {
    if (catalog != null && !name.contains("/")) {
      return Optional.of(catalog.table(name, storage));
    }
    Located table = folders.getIfPresent(name);
    if (table == null) {
      table = locate(storage, name).orElse(null);
      if (table == null) {
        return Optional.empty();
      }
      folders.put(name, table);
    }
    return Optional.of(table.format().tableIn(new TableFolder(storage, table.path())));
  }

  public TableSnapshot snapshot(String name, LakeTable table, SqlSession duckDb)
      throws IOException, SQLException {
    try {
      TableSnapshot snapshot = table.snapshot(duckDb, snapshots.getIfPresent(name));
      snapshots.put(name, snapshot);
      return snapshot;
    } catch (IOException | RuntimeException e) {
      folders.invalidate(name);
      throw e;
    }
  }

  /**
   * Empty if the name is that of plain files. One that names nothing is an error, as it may yet be
   * a table's.
   */
  public Optional<CommitPage> commits(StorageView storage, String name, @Nullable String cursor)
      throws IOException {
    try {
      Optional<LakeTable> table = find(storage, name);
      if (table.isEmpty() && entryAt(storage, name).isEmpty()) {
        throw new UnreadableException("There is nothing at " + Text.quoted(name) + ".");
      }
      return table.isEmpty() ? Optional.empty() : Optional.of(table.get().commitsAfter(cursor));
    } catch (IOException | RuntimeException e) {
      folders.invalidate(name);
      throw e;
    }
  }

  public CountedFiles counted() {
    return counted;
  }

  @Override
  public void close() {
    if (catalog != null) {
      catalog.close();
    }
  }

  private Optional<Located> locate(StorageView storage, String name) throws IOException {
    Optional<StorageEntry> named =
        formats.isEmpty()
            ? Optional.empty()
            : entryAt(storage, name).filter(StorageEntry::isFolder);
    StorageEntry folder = named.isEmpty() ? null : named.get().followLinks().orElse(null);
    if (folder == null) {
      return Optional.empty();
    }
    // A link keeps its own name, since it may lead elsewhere tomorrow.
    String path = folder.path().isEmpty() ? "" : named.get().path();
    return TableLogs.formatOf(folder)
        .flatMap(found -> formats.stream().filter(it -> it.name().equals(found)).findFirst())
        .map(format -> new Located(format, path));
  }

  private static Optional<StorageEntry> entryAt(StorageView storage, String name)
      throws IOException {
    try {
      return StorageEntry.mayLeaveRoot(name) ? Optional.empty() : storage.root().find(name);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
