package io.plimsoll.datastores.files.tables;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.files.tables.TableScan.PerFile;
import io.plimsoll.datastores.tables.Deletes;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableFile;
import io.plimsoll.datastores.tables.TableType;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * Writes the query for the rows of a table's files that are not deleted.
 *
 * @param vectors the name of a temporary table that it may replace
 */
record LiveRows(TableScan scan, DuckDBConnection connection, String vectors) {
  /** The column that has the place of a row's file in the list. */
  static final String FILE_NUMBER = "plimsoll_file_number";

  private static final Map<String, TableColumn> POSITIONS =
      Map.of(
          "file_path", positionColumn("file_path", "VARCHAR"),
          "pos", positionColumn("pos", "BIGINT"));

  /** With at least one file. */
  String sql(List<TableFile> files, List<TableColumn> columns, boolean numbered)
      throws IOException, SQLException {
    Map<String, TableColumn> named = new LinkedHashMap<>();
    columns.forEach(column -> named.put(column.name(), column));
    List<Integer> whole = new ArrayList<>();
    List<Integer> holed = new ArrayList<>();
    for (int place = 0; place < files.size(); place++) {
      (files.get(place).deletes().isEmpty() ? whole : holed).add(place);
    }
    StringJoiner shown = new StringJoiner(", ").setEmptyValue("1 AS any_row");
    named.keySet().forEach(name -> shown.add("live." + DuckDbLiterals.identifier(name)));
    if (numbered) {
      shown.add("live." + FILE_NUMBER);
    }
    StringJoiner union = new StringJoiner(" UNION ALL ");
    if (!whole.isEmpty()) {
      String rows =
          scan.sql(
              whole.stream().map(files::get).toList(),
              named,
              numbered ? List.of(numberOf(whole)) : List.of(),
              /* withPositions= */ false);
      union.add("SELECT %s FROM %s AS live".formatted(shown, rows));
    }
    if (!holed.isEmpty()) {
      union.add("SELECT %s FROM %s".formatted(shown, withoutDeleted(files, holed, named)));
    }
    return union.toString();
  }

  private String withoutDeleted(
      List<TableFile> all, List<Integer> places, Map<String, TableColumn> shown)
      throws IOException, SQLException {
    List<TableFile> files = places.stream().map(all::get).toList();
    Map<String, TableColumn> columns = new LinkedHashMap<>(shown);
    StringBuilder joins = new StringBuilder();
    if (files.stream().anyMatch(it -> it.deletes().vector() != null)) {
      storeVectors(all, places);
      joins.append(
          " ANTI JOIN %1$s ON %1$s.file_number = live.%2$s AND %1$s.pos = live.%3$s"
              .formatted(vectors, FILE_NUMBER, TableScan.POSITION));
    }
    Map<List<TableColumn>, List<Deletes.File>> byColumns =
        files.stream()
            .flatMap(it -> it.deletes().files().stream())
            .distinct()
            .collect(groupingBy(Deletes.File::columns, LinkedHashMap::new, toList()));
    int count = 0;
    for (Map.Entry<List<TableColumn>, List<Deletes.File>> alike : byColumns.entrySet()) {
      String alias = "deleted" + count++;
      joins.append(
          alike.getKey().isEmpty()
              ? byPosition(alike.getValue(), alias)
              : byValue(alike.getValue(), alias, columns));
    }
    List<PerFile> perFile =
        List.of(
            numberOf(places),
            new PerFile(
                "plimsoll_location", at -> DuckDbLiterals.text(files.get(at).deletes().location())),
            new PerFile(
                "plimsoll_sequence", at -> Long.toString(files.get(at).deletes().sequence())),
            new PerFile(
                "plimsoll_partition",
                at -> DuckDbLiterals.text(files.get(at).deletes().partition())));
    return scan.sql(files, columns, perFile, /* withPositions= */ true) + " AS live" + joins;
  }

  private String byPosition(List<Deletes.File> deletes, String alias)
      throws IOException, SQLException {
    return " ANTI JOIN %1$s AS %2$s ON %2$s.file_path = live.plimsoll_location AND %2$s.pos = live.%3$s"
        .formatted(
            scan.sql(asFiles(deletes), POSITIONS, List.of(), /* withPositions= */ false),
            alias,
            TableScan.POSITION);
  }

  /** Adds the columns that it compares to those that are read of the data files. */
  private String byValue(List<Deletes.File> deletes, String alias, Map<String, TableColumn> read)
      throws IOException, SQLException {
    Map<String, TableColumn> keys = new LinkedHashMap<>();
    deletes.get(0).columns().forEach(it -> keys.put("plimsoll_key" + it.key(), it));
    read.putAll(keys);
    List<PerFile> perFile =
        List.of(
            new PerFile("plimsoll_sequence", at -> Long.toString(deletes.get(at).sequence())),
            new PerFile(
                "plimsoll_partition",
                at -> "CAST(" + StoredField.literal(deletes.get(at).partition()) + " AS VARCHAR)"));
    return """
     ANTI JOIN %1$s AS %2$s ON %3$s AND %2$s.plimsoll_sequence > live.plimsoll_sequence
      AND coalesce(%2$s.plimsoll_partition, live.plimsoll_partition) = live.plimsoll_partition\
    """
        .formatted(
            scan.sql(asFiles(deletes), keys, perFile, /* withPositions= */ false),
            alias,
            keys.keySet().stream()
                .map(DuckDbLiterals::identifier)
                .map(key -> "%s.%s IS NOT DISTINCT FROM live.%s".formatted(alias, key, key))
                .collect(joining(" AND ")));
  }

  private void storeVectors(List<TableFile> files, List<Integer> places)
      throws IOException, SQLException {
    scan.session()
        .execute("CREATE OR REPLACE TEMP TABLE " + vectors + " (file_number INTEGER, pos BIGINT)");
    try (DuckDBAppender rows = connection.createAppender("temp", "main", vectors)) {
      for (int place : places) {
        FileText.stopIfInterrupted();
        Deletes.Vector vector = files.get(place).deletes().vector();
        if (vector != null) {
          LongStream.Builder positions = LongStream.builder();
          vector.forEach(scan.folder(), positions);
          for (long position : positions.build().toArray()) {
            rows.beginRow().append(place).append(position).endRow();
          }
        }
      }
      rows.flush();
    }
  }

  private static PerFile numberOf(List<Integer> places) {
    return new PerFile(FILE_NUMBER, at -> places.get(at).toString());
  }

  private static List<TableFile> asFiles(List<Deletes.File> deletes) {
    return deletes.stream()
        .map(it -> new TableFile(it.path(), it.size(), null, Map.of(), Deletes.NONE))
        .toList();
  }

  private static TableColumn positionColumn(String name, String type) {
    return new TableColumn(name, name, new TableType.Scalar(type), null, List.of(name), null);
  }
}
