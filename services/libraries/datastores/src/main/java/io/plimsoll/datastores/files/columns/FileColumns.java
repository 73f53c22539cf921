package io.plimsoll.datastores.files.columns;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileFormat;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives files their columns, with real names and types. */
public final class FileColumns {
  private static final Pattern RENAMED = Pattern.compile("(.*)_[0-9]+", Pattern.DOTALL);

  private FileColumns() {}

  /**
   * Every column, in its type.
   *
   * @param whole whether all rows decide the types of CSV and JSON, instead of the first ones
   */
  public static RowSource all(SqlSession session, FileSources files, boolean whole)
      throws SQLException {
    if (files.format() == FileFormat.PARQUET) {
      return files.withKeys(ofParquet(session, files));
    }
    RawColumns cells = RawColumns.all(session, files, whole);
    Map<Integer, CellType> types = cells.types(session, cells.places(name -> true), whole);
    cells.places(name -> true).forEach(place -> types.putIfAbsent(place, CellType.VARCHAR));
    return files.withKeys(typed(cells, types, Set.of()));
  }

  /**
   * At least the columns that these names may mean, in their types.
   *
   * @param asWritten the names whose text is needed too
   */
  public static RowSource matching(
      SqlSession session,
      FileSources files,
      Set<String> wanted,
      Set<String> asWritten,
      boolean whole)
      throws SQLException {
    if (files.format() == FileFormat.PARQUET) {
      return files.withKeys(ofParquet(session, files));
    }
    Set<String> inFiles =
        wanted.stream()
            .filter(name -> !files.partitions().hasKey(name))
            .collect(toCollection(LinkedHashSet::new));
    Optional<RawColumns> matching = RawColumns.matching(session, files, inFiles);
    if (matching.isEmpty()) {
      return withoutRows(wanted);
    }
    RawColumns cells = matching.get();
    Predicate<String> isWanted = name -> inFiles.stream().anyMatch(name::equalsIgnoreCase);
    List<Integer> places = cells.places(isWanted);
    Map<Integer, CellType> types = cells.types(session, places, whole);
    if (!whole) {
      // A column has no type only if no row at all has a value in it.
      types.putAll(
          cells.types(
              session,
              places.stream().filter(place -> !types.containsKey(place)).toList(),
              /* whole= */ true));
    }
    cells.places(isWanted.negate()).forEach(place -> types.put(place, CellType.VARCHAR));
    return files.withKeys(typed(cells, types, asWritten));
  }

  /** Files that name no column, having no row, have any. */
  public static RowSource withoutRows(Set<String> wanted) {
    List<SourceColumn> fields =
        wanted.stream()
            .map(name -> SourceColumn.untyped(name, DuckDbLiterals.identifier(name)))
            .toList();
    String columns = fields.stream().map(field -> ", NULL AS " + field.sql()).collect(joining());
    return new RowSource(
        ContainerDescription.Kind.FILE, "(SELECT 1" + columns + " WHERE false)", fields);
  }

  private static RowSource typed(
      RawColumns cells, Map<Integer, CellType> types, Set<String> asWritten) {
    Map<String, Integer> alike = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    cells.names().forEach(name -> alike.merge(name, 1, Integer::sum));
    List<SourceColumn> fields = new ArrayList<>();
    StringJoiner values = new StringJoiner(", ").setEmptyValue("1");
    for (String name : cells.names()) {
      int place = fields.size();
      // DuckDB cannot tell apart names that differ only in case.
      boolean isOwn = !name.isEmpty() && alike.getOrDefault(name, 1) == 1;
      String column = DuckDbLiterals.identifier(isOwn ? name : name + ":" + (place + 1));
      CellType type = types.get(place);
      values.add(
          (type == null ? "NULL" : type.value(RawColumns.cell(place), cells.format()))
              + " AS "
              + column);
      String written = column;
      if (type != null
          && type != CellType.VARCHAR
          && asWritten.stream().anyMatch(name::equalsIgnoreCase)) {
        written = "plimsoll_text" + (place + 1);
        values.add(
            CellType.VARCHAR.value(RawColumns.cell(place), cells.format()) + " AS " + written);
      }
      fields.add(
          type == null
              ? SourceColumn.untyped(name, column)
              : new SourceColumn(
                  name, type.sql(), DuckDbSyntax.family(type.sql()), column, written));
    }
    return new RowSource(
        ContainerDescription.Kind.FILE,
        "(SELECT " + values + cells.carried() + " FROM " + cells.sql() + ")",
        fields);
  }

  /** Of two names that differ only in case DuckDB numbers the second, which is undone here. */
  private static RowSource ofParquet(SqlSession session, FileSources files) throws SQLException {
    List<SourceColumn> fields = DuckDbSyntax.columnsOf(session, files.sql());
    if (fields.stream().anyMatch(field -> RENAMED.matcher(field.name()).matches())) {
      Set<String> stored =
          Set.copyOf(
              session.rows(
                  "SELECT DISTINCT name FROM parquet_schema("
                      + DataFile.sqlList(files.files())
                      + ")",
                  row -> row.getString(1)));
      fields = fields.stream().map(field -> asStored(field, stored)).toList();
    }
    return new RowSource(ContainerDescription.Kind.FILE, files.sql(), fields);
  }

  private static SourceColumn asStored(SourceColumn field, Set<String> stored) {
    Matcher renamed = RENAMED.matcher(field.name());
    return !stored.contains(field.name()) && renamed.matches() && stored.contains(renamed.group(1))
        ? new SourceColumn(renamed.group(1), field.type(), field.family(), field.sql())
        : field;
  }
}
