package io.plimsoll.datastores.files.tables;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.files.columns.ParquetStaging;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileLayout;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.StorageView;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableFile;
import io.plimsoll.datastores.tables.TableFolder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** Writes the query for the stored rows of a table's files, and stages what that will read. */
record TableScan(SqlSession session, StorageView storage, TableFolder folder) {
  /** The column that has a row's position in its file. */
  static final String POSITION = "plimsoll_position";

  /**
   * A column whose value is the same throughout a file.
   *
   * @param literal gives it for the file at a place in the list
   */
  record PerFile(String name, Function<Integer, String> literal) {}

  /** Files that one call of {@code read_parquet} can read. */
  private record Layout(StoredField root, Set<String> partitionKeys) {}

  /**
   * The rows, with the deleted ones.
   *
   * @param columns by the names that they are to have
   */
  String sql(
      List<TableFile> files,
      Map<String, TableColumn> columns,
      List<PerFile> more,
      boolean withPositions)
      throws IOException, SQLException {
    List<DataFile> stored = new ArrayList<>();
    for (TableFile file : files) {
      FileText.stopIfInterrupted();
      stored.add(
          DataFile.of(file.path(), folder.unchanging(file.path(), file.size()), FileFormat.NONE));
    }
    if (storage.leavesHoles()) {
      ParquetStaging.stageFooters(storage, stored);
    }
    Map<String, StoredField> roots = StoredField.rootsOf(session, distinct(stored));
    Map<Layout, List<Integer>> alike = new LinkedHashMap<>();
    for (int place = 0; place < files.size(); place++) {
      StoredField root = requireNonNull(roots.get(stored.get(place).localPath().toString()));
      alike
          .computeIfAbsent(
              new Layout(root, files.get(place).partition().keySet()), it -> new ArrayList<>())
          .add(place);
    }
    StringJoiner union = new StringJoiner(" UNION ALL ", "(", ")");
    for (Map.Entry<Layout, List<Integer>> group : alike.entrySet()) {
      Layout layout = group.getKey();
      List<PerFile> perFile = new ArrayList<>(more);
      StringJoiner values = new StringJoiner(", ").setEmptyValue("1 AS any_row");
      List<String> read = new ArrayList<>();
      for (Map.Entry<String, TableColumn> named : columns.entrySet()) {
        TableColumn column = named.getValue();
        String value;
        if (layout.partitionKeys().contains(column.key())) {
          String name = "value" + perFile.size();
          perFile.add(new PerFile(name, place -> partitionValue(files.get(place), column)));
          value = StoredField.constant(column.type(), "per_file." + name);
        } else {
          requireFindable(layout.root(), column);
          layout.root().find(column).ifPresent(it -> read.add(it.name()));
          value = layout.root().valueOf(column, "stored_rows");
        }
        values.add(value + " AS " + DuckDbLiterals.identifier(named.getKey()));
      }
      more.forEach(it -> values.add("per_file." + it.name()));
      if (withPositions) {
        values.add("stored_rows.file_row_number AS " + POSITION);
      }
      if (storage.leavesHoles()) {
        ParquetStaging.stageNamed(
            storage, session, distinct(group.getValue().stream().map(stored::get).toList()), read);
      }
      union.add(
          "SELECT " + values + " FROM " + from(stored, group.getValue(), perFile, withPositions));
    }
    return union.toString();
  }

  static String partitionValue(TableFile file, TableColumn column) {
    return StoredField.literal(
        file.partition().getOrDefault(column.key(), Optional.empty()).orElse(null));
  }

  /** A file that the table lists twice is read once, and the join doubles its rows. */
  private static String from(
      List<DataFile> stored, List<Integer> places, List<PerFile> perFile, boolean withPositions) {
    List<DataFile> files = distinct(places.stream().map(stored::get).toList());
    boolean joins = !perFile.isEmpty() || files.size() < places.size();
    String scan =
        "read_parquet(%s, hive_partitioning = false%s) AS stored_rows"
            .formatted(
                FileLayout.reading(files, joins), withPositions ? ", file_row_number = true" : "");
    if (!joins) {
      return scan;
    }
    StringJoiner rows = new StringJoiner("), (", "(", ")");
    for (int place : places) {
      rows.add(
          DuckDbLiterals.text(stored.get(place).localPath().toString())
              + perFile.stream().map(it -> ", " + it.literal().apply(place)).collect(joining()));
    }
    return "%s JOIN (VALUES %s) AS per_file(local_path%s) ON stored_rows.%s = per_file.local_path"
        .formatted(
            scan,
            rows,
            perFile.stream().map(it -> ", " + it.name()).collect(joining()),
            FileLayout.FILE);
  }

  private void requireFindable(StoredField root, TableColumn column) {
    if (!root.hasIds() && column.storedNames().isEmpty()) {
      throw folder.failure(
          "has a file without field ids, and no name mapping that says which column is which.");
    }
  }

  private static List<DataFile> distinct(List<DataFile> files) {
    Map<Object, DataFile> byPath = new LinkedHashMap<>();
    files.forEach(file -> byPath.putIfAbsent(file.localPath(), file));
    return List.copyOf(byPath.values());
  }
}
