package io.plimsoll.tables.iceberg;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.tables.Deletes;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableFile;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableSnapshot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** Lists the files of an Iceberg table's current snapshot. */
final class SnapshotReader {
  /**
   * What has been read.
   *
   * @param id tells this list of files from any other
   * @param byManifest empty if the table has delete files
   */
  private record Listed(
      String folder,
      String id,
      Map<String, List<TableFile>> byManifest,
      List<TableColumn> columns,
      List<TableFile> files,
      @Nullable Instant changedAt,
      String scanSql)
      implements TableSnapshot {}

  private final TableMetadata metadata;
  private final IcebergStorage storage;
  private final TableFolder folder;
  private final String shownLocation;
  private final IcebergColumns columns;
  private final Map<String, Deletes.File> deleteFiles = new HashMap<>();
  private final Map<String, List<TableFile>> byManifest = new HashMap<>();

  /** Takes what a person's own DuckDB calls the metadata file. */
  SnapshotReader(TableMetadata metadata, IcebergStorage storage, String shownLocation) {
    this.metadata = metadata;
    this.storage = storage;
    this.folder = storage.folder();
    this.shownLocation = shownLocation;
    this.columns = IcebergColumns.of(metadata);
  }

  TableSnapshot read(@Nullable TableSnapshot earlier) throws IOException {
    if (metadata.properties().containsKey("encryption.key-id")) {
      throw encrypted();
    }
    Listed known =
        earlier instanceof Listed listed && listed.folder().equals(folder.path()) ? listed : null;
    Snapshot current = metadata.currentSnapshot();
    String id =
        metadata.uuid()
            + " "
            + metadata.currentSchemaId()
            + (current == null ? "" : " " + current.snapshotId());
    List<TableFile> files = List.of();
    if (known != null && known.id().equals(id)) {
      files = known.files();
      byManifest.putAll(known.byManifest());
    } else if (current != null) {
      files = filesOf(current, known == null ? Map.of() : known.byManifest());
    }
    return new Listed(
        folder.path(),
        id,
        Map.copyOf(byManifest),
        columns.of(metadata.schema().asStruct()),
        List.copyOf(files),
        new History(metadata).changedAt().orElse(null),
        "iceberg_scan(" + DuckDbLiterals.text(shownLocation) + ")");
  }

  /** A manifest never changes, so only the new ones are read. */
  private List<TableFile> filesOf(Snapshot snapshot, Map<String, List<TableFile>> known)
      throws IOException {
    if (snapshot.deleteManifests(storage).stream().anyMatch(SnapshotReader::hasFiles)) {
      storage.fetchAhead(snapshot.allManifests(storage));
      return withDeletes();
    }
    List<ManifestFile> manifests =
        snapshot.dataManifests(storage).stream().filter(SnapshotReader::hasFiles).toList();
    storage.fetchAhead(manifests.stream().filter(it -> !known.containsKey(it.path())).toList());
    List<TableFile> files = new ArrayList<>();
    for (ManifestFile manifest : manifests) {
      List<TableFile> own = known.get(manifest.path());
      if (own == null) {
        own = new ArrayList<>();
        try (CloseableIterable<DataFile> entries =
            ManifestFiles.read(manifest, storage, metadata.specsById())
                .select(
                    List.of(
                        "file_path",
                        "file_format",
                        "partition",
                        "record_count",
                        "file_size_in_bytes",
                        "key_metadata"))) {
          for (DataFile file : entries) {
            own.add(fileOf(file, Deletes.NONE));
          }
        }
      }
      byManifest.put(manifest.path(), own);
      files.addAll(own);
      folder.requireFew(files.size());
    }
    return files;
  }

  /** The library works out which delete files apply to each data file. */
  private List<TableFile> withDeletes() throws IOException {
    List<TableFile> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        new BaseTable(new StaticTableOperations(metadata, storage, null), "table", report -> {})
            .newScan()
            .planFiles()) {
      for (FileScanTask task : tasks) {
        files.add(fileOf(task.file(), deletesOf(task)));
        folder.requireFew(files.size());
      }
    }
    return files;
  }

  private Deletes deletesOf(FileScanTask task) {
    Deletes.Vector vector = null;
    List<Deletes.File> files = new ArrayList<>();
    for (DeleteFile deletes : task.deletes()) {
      if (deletes.format() == FileFormat.PUFFIN) {
        vector = PuffinVector.of(deletes, storage.pathOf(deletes.location()));
      } else {
        files.add(deleteFiles.computeIfAbsent(deletes.location(), it -> deleteFileOf(deletes)));
      }
    }
    DataFile data = task.file();
    return files.isEmpty()
        ? Deletes.of(vector)
        : new Deletes(
            vector,
            List.copyOf(files),
            data.location(),
            data.dataSequenceNumber(),
            partitionOf(data));
  }

  private Deletes.File deleteFileOf(DeleteFile file) {
    requireReadable(file);
    return new Deletes.File(
        storage.pathOf(file.location()),
        file.fileSizeInBytes(),
        file.content() == FileContent.EQUALITY_DELETES
            ? file.equalityFieldIds().stream().map(this::columnWithId).toList()
            : List.of(),
        file.dataSequenceNumber(),
        metadata.spec(file.specId()).isUnpartitioned() ? null : partitionOf(file));
  }

  /** A column still deletes rows after it has been dropped. */
  private TableColumn columnWithId(int id) {
    List<Schema> schemas = new ArrayList<>(metadata.schemas());
    schemas.add(metadata.schema());
    Collections.reverse(schemas);
    return schemas.stream()
        .map(schema -> schema.asStruct().field(id))
        .filter(Objects::nonNull)
        .findFirst()
        .map(columns::column)
        .orElseThrow(
            () -> folder.failure("deletes rows by a nested field, which Plimsoll cannot read."));
  }

  private TableFile fileOf(DataFile file, Deletes deletes) {
    requireReadable(file);
    PartitionSpec spec = metadata.spec(file.specId());
    Map<String, Optional<String>> partition = new HashMap<>();
    for (int place = 0; place < spec.fields().size(); place++) {
      PartitionField field = spec.fields().get(place);
      Object value = file.partition().get(place, Object.class);
      Type type = spec.schema().findType(field.sourceId());
      // Bytes have no text, and are left to the file.
      if (field.transform().isIdentity() && type != null && !(value instanceof ByteBuffer)) {
        partition.put(
            IcebergColumns.keyOf(field.sourceId()),
            Optional.ofNullable(IcebergColumns.textOf(type, value)));
      }
    }
    return new TableFile(
        storage.pathOf(file.location()),
        file.fileSizeInBytes(),
        file.recordCount() < 0 ? null : file.recordCount(),
        Map.copyOf(partition),
        deletes);
  }

  /** In a path, NULL and the text "null" look alike, so it says which values are NULL. */
  private String partitionOf(ContentFile<?> file) {
    StringBuilder key = new StringBuilder().append(file.specId()).append('/');
    for (int place = 0; place < metadata.spec(file.specId()).fields().size(); place++) {
      key.append(file.partition().get(place, Object.class) == null ? '-' : '+');
    }
    return key + metadata.spec(file.specId()).partitionToPath(file.partition());
  }

  private void requireReadable(ContentFile<?> file) {
    if (file.format() != FileFormat.PARQUET) {
      throw folder.failure(
          "has %s files, and Plimsoll reads only Parquet.".formatted(file.format()));
    }
    if (file.keyMetadata() != null) {
      throw encrypted();
    }
  }

  private UnreadableException encrypted() {
    return folder.failure("is encrypted, and Plimsoll has no key.");
  }

  private static boolean hasFiles(ManifestFile manifest) {
    return manifest.hasAddedFiles() || manifest.hasExistingFiles();
  }
}
