package io.plimsoll.datastores.files.tables;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.StorageView;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableFile;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableSnapshot;
import io.plimsoll.datastores.tables.TableType;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;

/**
 * A snapshot's rows, as a temporary view. The view has only the files and the columns that it was
 * last told to {@link #show}, so no statement can read a part of a file that was not staged.
 */
public final class TableRows {
  private final SqlSession session;
  private final TableSnapshot snapshot;
  private final String view;
  private final TableFolder folder;
  private final LiveRows live;

  /** Takes a name for the view that nothing else on the connection has. */
  public TableRows(
      SqlSession session,
      DuckDBConnection connection,
      StorageView storage,
      TableSnapshot snapshot,
      String view) {
    this.session = session;
    this.snapshot = snapshot;
    this.view = view;
    folder = new TableFolder(storage, snapshot.folder());
    live = new LiveRows(new TableScan(session, storage, folder), connection, view + "_deleted");
  }

  public TableSnapshot snapshot() {
    return snapshot;
  }

  /** The view, with all of the table's columns, and those of these names that are nested. */
  public RowSource source(Collection<String> names) {
    List<SourceColumn> columns = new ArrayList<>();
    snapshot.columns().forEach(it -> columns.add(DuckDbSyntax.column(it.name(), it.type().sql())));
    StringJoiner nested = new StringJoiner(", ", "(SELECT *, ", " FROM " + view + ")");
    for (String name : names) {
      if (columns.stream().noneMatch(it -> it.name().equalsIgnoreCase(name))) {
        fieldAt(name)
            .ifPresent(
                field -> {
                  columns.add(DuckDbSyntax.column(name, field.type()));
                  nested.add(field.sql() + " AS " + DuckDbLiterals.identifier(name));
                });
      }
    }
    return new RowSource(
        ContainerDescription.Kind.TABLE, nested.setEmptyValue(view).toString(), columns);
  }

  /** The columns that these names may mean, or that hold the fields which they may mean. */
  public List<TableColumn> columnsNamed(Collection<String> names) {
    Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    wanted.addAll(names);
    names.forEach(name -> wanted.add(name.split("\\.", -1)[0]));
    return snapshot.columns().stream().filter(it -> wanted.contains(it.name())).toList();
  }

  /** Makes the view hold these columns of these files, without the deleted rows. */
  public void show(List<TableFile> files, List<TableColumn> columns)
      throws IOException, SQLException {
    define(files, columns, /* numbered= */ false);
  }

  /** Only the files whose rows the log cannot tell are read. */
  public long count() throws IOException, SQLException {
    long known = 0;
    List<TableFile> others = new ArrayList<>();
    for (TableFile file : snapshot.files()) {
      OptionalLong rows = file.rows();
      known += rows.orElse(0);
      if (rows.isEmpty()) {
        others.add(file);
      }
    }
    if (others.isEmpty()) {
      return known;
    }
    show(others, List.of());
    return known + session.row("SELECT count(*) FROM " + view, row -> row.getLong(1));
  }

  /** Those of the files that have a row in which a condition on one column is true. */
  public List<TableFile> filesWhere(List<TableFile> files, String column, String condition)
      throws IOException, SQLException {
    define(files, columnsNamed(Set.of(column)), /* numbered= */ true);
    return session.rows(
        "SELECT DISTINCT %s FROM %s WHERE %s ORDER BY 1"
            .formatted(LiveRows.FILE_NUMBER, source(Set.of(column)).sql(), condition),
        row -> files.get(row.getInt(1)));
  }

  /** Whether a name is that of a column by which files are partitioned. */
  public Predicate<String> isPartitionColumn() {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    partitionColumns().forEach(it -> names.add(it.name()));
    return names::contains;
  }

  /**
   * The files in whose partitions a condition on partition columns is true, and those that were
   * written before the table was partitioned so.
   */
  public List<TableFile> filesInPartitions(String condition) throws SQLException {
    List<TableColumn> keys = partitionColumns();
    List<TableFile> selected = new ArrayList<>();
    List<List<TableFile>> partitions = new ArrayList<>();
    for (List<TableFile> alike :
        snapshot.files().stream().collect(groupingBy(TableFile::partition)).values()) {
      Map<String, Optional<String>> values = alike.get(0).partition();
      if (keys.stream().allMatch(it -> values.containsKey(it.key()))) {
        partitions.add(alike);
      } else {
        selected.addAll(alike);
      }
    }
    if (partitions.isEmpty()) {
      return selected;
    }
    StringJoiner typed = new StringJoiner(", ").add("col0 AS " + LiveRows.FILE_NUMBER);
    for (int i = 0; i < keys.size(); i++) {
      typed.add(
          StoredField.constant(keys.get(i).type(), "col" + (i + 1))
              + " AS "
              + DuckDbLiterals.identifier(keys.get(i).name()));
    }
    String rows =
        IntStream.range(0, partitions.size())
            .mapToObj(
                at ->
                    keys.stream()
                        .map(key -> ", " + TableScan.partitionValue(partitions.get(at).get(0), key))
                        .collect(joining("", "(" + at, ")")))
            .collect(joining(", "));
    session
        .rows(
            "SELECT %s FROM (SELECT %s FROM (VALUES %s)) WHERE %s"
                .formatted(LiveRows.FILE_NUMBER, typed, rows, condition),
            row -> partitions.get(row.getInt(1)))
        .forEach(selected::addAll);
    return selected;
  }

  private List<TableColumn> partitionColumns() {
    Set<String> keys = new TreeSet<>();
    snapshot.files().forEach(file -> keys.addAll(file.partition().keySet()));
    return snapshot.columns().stream().filter(it -> keys.contains(it.key())).toList();
  }

  private void define(List<TableFile> files, List<TableColumn> columns, boolean numbered)
      throws IOException, SQLException {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    StringJoiner none = new StringJoiner(", ", "SELECT ", " WHERE false");
    for (TableColumn column : columns) {
      if (!names.add(column.name())) {
        throw folder.failure(
            "has two columns named %s but for their case, which DuckDB cannot tell apart."
                .formatted(Text.quoted(column.name())));
      }
      none.add(
          StoredField.constant(column.type(), "NULL")
              + " AS "
              + DuckDbLiterals.identifier(column.name()));
    }
    none.add("0 AS " + LiveRows.FILE_NUMBER);
    session.execute(
        "CREATE OR REPLACE TEMP VIEW %s AS %s"
            .formatted(view, files.isEmpty() ? none : live.sql(files, columns, numbered)));
  }

  private record NestedField(String sql, String type) {}

  /** Empty unless the name is a path through structs. */
  private Optional<NestedField> fieldAt(String name) {
    TableType type = new TableType.Struct(snapshot.columns());
    String sql = "";
    for (String part : name.split("\\.", -1)) {
      List<TableColumn> fields =
          type instanceof TableType.Struct struct
              ? NameMatcher.closest(part, struct.fields(), TableColumn::name)
              : List.of();
      if (fields.size() != 1) {
        return Optional.empty();
      }
      String own = fields.get(0).name();
      sql += sql.isEmpty() ? DuckDbLiterals.identifier(own) : "[" + DuckDbLiterals.text(own) + "]";
      type = fields.get(0).type();
    }
    return Optional.of(new NestedField(sql, type.sql()));
  }
}
