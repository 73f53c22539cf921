package io.plimsoll.datastores.files.columns;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileLayout;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.files.values.CellParser;
import io.plimsoll.datastores.files.values.CellType;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TimeValues;
import io.plimsoll.datastores.sql.TypeProblem;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.sql.SQLException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Gives files their columns, with real names and types. A name such as {@code buyer.age} stands for
 * a nested value, if no column has it.
 *
 * @param whole whether all rows decide the types of CSV and JSON, instead of the first ones
 * @param now in the container's zone
 */
public record FileColumns(
    SqlSession session, StorageView storage, FileSources files, boolean whole, ZonedDateTime now) {
  /** Every column in its type, and those of these names that are nested. */
  public RowSource all(Set<String> named) throws IOException, SQLException {
    return atLeast(named, column -> true);
  }

  /**
   * The same, but the columns that are not needed are left out if they would have to be fetched.
   */
  public RowSource atLeast(Set<String> named, Predicate<SourceColumn> isNeeded)
      throws IOException, SQLException {
    if (files.type() == FileType.PARQUET) {
      if (!storage.leavesHoles()) {
        return files.withKeys(parquet().read(named, column -> true));
      }
      RowSource source = parquet().read(named, isNeeded);
      ParquetStaging.stageColumns(storage, session, files.files(), source.columns());
      return files.withKeys(source);
    }
    RawColumns cells = rawColumns(named);
    List<Integer> places = cells.places(name -> true);
    Map<Integer, CellParser> types =
        inference(cells).typesOf(places, whole, /* needsValues= */ false);
    places.forEach(place -> types.putIfAbsent(place, CellParser.TEXT));
    return files.withKeys(typed(cells, types, Set.of(), name -> whole));
  }

  /**
   * What {@link #matching} would be for Parquet files with all their columns. It is to be shown,
   * and never run here.
   */
  public String wholeRowsSql(Set<String> wanted) throws SQLException {
    return files
        .partitions()
        .withNumbers(files.withKeys(parquet().read(wanted, column -> true)))
        .sql();
  }

  /** Every column of any of the Parquet files, with the rows of some. */
  public RowSource allWithRowsOf(List<DataFile> some, Set<String> named)
      throws IOException, SQLException {
    RowSource source = parquet().read(named, column -> true, Set.copyOf(some)::contains);
    ParquetStaging.stageColumns(storage, session, some, source.columns());
    return files.withKeys(source);
  }

  /** The columns of Parquet, which its footers tell. The source has only the rows. */
  public RowSource withoutValues() throws SQLException {
    RowSource all = files.withKeys(parquet().read(Set.of(), column -> true));
    return new RowSource(all.kind(), "(SELECT 1 FROM " + files.sql() + ")", all.columns());
  }

  /** Those of the Parquet files that have a row in which a condition on one column is true. */
  public List<DataFile> filesWhere(String name, Function<SourceColumn, Optional<String>> condition)
      throws IOException, SQLException {
    RowSource source =
        new FileColumns(session, storage, files.withNames(), whole, now)
            .atLeast(Set.of(name), column -> column.name().equalsIgnoreCase(name));
    Optional<String> test =
        NameMatcher.closest(name, source.columns(), SourceColumn::name).stream()
            .findFirst()
            .filter(TimeValues::canRead)
            .flatMap(condition);
    if (test.isEmpty()) {
      return files.files();
    }
    Set<String> paths =
        Set.copyOf(
            session.rows(
                "SELECT DISTINCT %s FROM %s WHERE %s"
                    .formatted(FileLayout.FILE, source.sql(), test.get()),
                row -> row.getString(1)));
    return files.files().stream().filter(it -> paths.contains(it.localPath().toString())).toList();
  }

  public FileColumns byAllRows() {
    return new FileColumns(session, storage, files, true, now);
  }

  /**
   * At least the columns that these names may mean, in their types.
   *
   * @param asWritten the names whose text is needed too
   * @param toldApart those whose values are compared with each other
   */
  public RowSource matching(Set<String> wanted, Set<String> asWritten, Set<String> toldApart)
      throws IOException, SQLException {
    if (files.type() == FileType.PARQUET) {
      return files
          .partitions()
          .withNumbers(
              atLeast(wanted, column -> wanted.stream().anyMatch(column.name()::equalsIgnoreCase)));
    }
    if (files.groups().isEmpty()) {
      return withoutRows(wanted);
    }
    Set<String> inFiles =
        wanted.stream()
            .filter(name -> !files.partitions().hasKey(name))
            .collect(toCollection(LinkedHashSet::new));
    Optional<RawColumns> matching =
        files.type() == FileType.CSV
            ? Optional.of(RawColumns.ofCsv(files))
            : new JsonColumns(session, files).matching(inFiles);
    if (matching.isEmpty()) {
      return withoutRows(wanted);
    }
    RawColumns cells = matching.get();
    Predicate<String> isWanted = name -> inFiles.stream().anyMatch(name::equalsIgnoreCase);
    Map<Integer, CellParser> types =
        inference(cells).typesOf(cells.places(isWanted), whole, /* needsValues= */ true);
    types.values().removeIf(CellParser.ONLY_NULLS::equals);
    cells.places(isWanted.negate()).forEach(place -> types.put(place, CellParser.TEXT));
    RowSource source =
        typed(cells, types, asWritten, name -> toldApart.stream().anyMatch(name::equalsIgnoreCase));
    return files.partitions().withNumbers(files.withKeys(source));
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

  RawColumns rawColumns(Set<String> named) throws SQLException {
    return files.type() == FileType.CSV || files.groups().isEmpty()
        ? RawColumns.ofCsv(files)
        : new JsonColumns(session, files).all(named, whole);
  }

  private ParquetColumns parquet() {
    return new ParquetColumns(session, files, now.getZone());
  }

  private TypeInference inference(RawColumns cells) {
    return new TypeInference(session, cells, files, now.getYear() + 1);
  }

  /** A column that has no type has no values. */
  private RowSource typed(
      RawColumns cells,
      Map<Integer, CellParser> types,
      Set<String> asWritten,
      Predicate<String> isToldApart) {
    Map<String, Integer> alike = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    cells.names().forEach(name -> alike.merge(name, 1, Integer::sum));
    List<SourceColumn> fields = new ArrayList<>();
    StringJoiner values = new StringJoiner(", ").setEmptyValue("1");
    StringJoiner respelt =
        new StringJoiner(", ", "(SELECT *, ", " FROM " + cells.source() + ")")
            .setEmptyValue(cells.source());
    for (String name : cells.names()) {
      int place = fields.size();
      // DuckDB cannot tell apart names that differ only in case.
      boolean isOwn = !name.isEmpty() && alike.getOrDefault(name, 1) == 1;
      String column = DuckDbLiterals.identifier(isOwn ? name : name + ":" + (place + 1));
      CellParser type = types.get(place);
      if (type == null) {
        values.add("NULL AS " + column);
        fields.add(SourceColumn.untyped(name, column));
        continue;
      }
      String cell = RawColumns.cell(place);
      String plain = type.spelling() == null ? cell : "plain" + place;
      Optional.ofNullable(type.spelling())
          .ifPresent(it -> respelt.add(CellParser.respelt(cell, it, cells.sql()) + " AS " + plain));
      String value = type.value(plain, cells.sql());
      values.add(value + " AS " + column);
      String written = column;
      if (type.holdsValues() && asWritten.stream().anyMatch(name::equalsIgnoreCase)) {
        written = "plimsoll_text" + (place + 1);
        values.add(
            "CASE WHEN %s IS NOT NULL THEN %s END AS %s"
                .formatted(value, cells.sql().written(cell), written));
      }
      Optional<String> identity =
          type.identity(plain, cells.sql()).filter(it -> isToldApart.test(name));
      identity.ifPresent(it -> values.add(it + " AS plimsoll_identity" + (place + 1)));
      String sqlType = type.type().sql();
      fields.add(
          new SourceColumn(
              name,
              sqlType,
              DuckDbSyntax.family(sqlType),
              column,
              written,
              identity.isPresent() ? "plimsoll_identity" + (place + 1) : column,
              type.type() == CellType.VARCHAR
                  ? new TextProblem(
                      session, files, name, type.doubt(), inference(cells).timeSpellings())
                  : TypeProblem.NONE));
    }
    return new RowSource(
        ContainerDescription.Kind.FILE,
        "(SELECT " + values + cells.carried() + " FROM " + respelt + ")",
        fields);
  }
}
