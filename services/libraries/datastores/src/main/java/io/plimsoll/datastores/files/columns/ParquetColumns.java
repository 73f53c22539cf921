package io.plimsoll.datastores.files.columns;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileLayout;
import io.plimsoll.datastores.files.formats.ParquetLayout;
import io.plimsoll.datastores.files.values.CellType;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeFamily;
import io.plimsoll.datastores.sql.TypeProblem;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of Parquet files. Files with the same schema share a scan, and each column is brought
 * to one type here: DuckDB's own choice would round decimals, and overflow on far dates.
 *
 * @param zone that of the times which have none, where other files' have one
 */
record ParquetColumns(SqlSession session, FileSources files, ZoneId zone) {
  private static final Pattern RENAMED = Pattern.compile("(.*)_[0-9]+", Pattern.DOTALL);

  private static final String SCHEMAS =
      """
      SELECT list(file_name ORDER BY file_name), any_value(names), any_value(instants) FROM (
        SELECT file_name, sum(hash(name, duckdb_type, type)) AS signature, list(name) AS names,
          coalesce(list(name) FILTER (type = 'INT96'), []) AS instants
        FROM parquet_schema(%s) WHERE column_id > 0 GROUP BY file_name)
      GROUP BY signature ORDER BY 1
      """;

  /**
   * Files with one schema.
   *
   * @param instants the names of its INT96 columns, which DuckDB takes for times without a zone
   */
  private record Part(List<DataFile> files, List<String> names, List<String> instants) {}

  /** A column of a part, with the expression and the type that it has there. */
  private record Stored(int part, SourceColumn column) {}

  RowSource read(Set<String> named, Predicate<SourceColumn> isNeeded) throws SQLException {
    return read(named, isNeeded, file -> true);
  }

  /** All the files decide the columns, but only some give rows. */
  RowSource read(Set<String> named, Predicate<SourceColumn> isNeeded, Predicate<DataFile> givesRows)
      throws SQLException {
    List<Part> parts = parts();
    Map<String, List<Stored>> columns = new LinkedHashMap<>();
    for (int at = 0; at < parts.size(); at++) {
      for (Stored stored : columnsOf(at, parts.get(at), named)) {
        columns
            .computeIfAbsent(
                stored.column().name().toLowerCase(Locale.ROOT), it -> new ArrayList<>())
            .add(stored);
      }
    }
    List<StringJoiner> selects =
        parts.stream().map(it -> new StringJoiner(", ").setEmptyValue("1 AS any_row")).toList();
    Set<String> names = parts.stream().flatMap(it -> it.names().stream()).collect(toSet());
    List<SourceColumn> fields = new ArrayList<>();
    int place = 0;
    for (List<Stored> alike : columns.values()) {
      place++;
      CommonType type =
          CommonType.of(session, alike.stream().map(it -> it.column().type()).toList(), zone);
      SourceColumn field = DuckDbSyntax.column(alike.get(0).column().name(), type.sql());
      if (!isNeeded.test(asStored(field, names)) && !field.name().equals(FileLayout.FILE)) {
        continue;
      }
      String identity = type.dropsNanoseconds() ? "plimsoll_identity" + place : field.sql();
      for (Stored stored : alike) {
        StringJoiner select = selects.get(stored.part());
        select.add(type.convert(stored.column()) + " AS " + field.sql());
        if (type.dropsNanoseconds()) {
          select.add("CAST(%s AS VARCHAR) AS %s".formatted(stored.column().sql(), identity));
        }
      }
      fields.add(
          asStored(field, names).withTexts(field.sql(), identity).with(problemOf(alike, parts)));
    }
    String sql =
        IntStream.range(0, parts.size())
            .mapToObj(
                at ->
                    "SELECT %s FROM %s"
                        .formatted(selects.get(at), scanOf(parts.get(at), givesRows)))
            .collect(joining(" UNION ALL BY NAME ", "(", ")"));
    return new RowSource(ContainerDescription.Kind.FILE, sql, fields);
  }

  private List<Part> parts() throws SQLException {
    Map<String, DataFile> byPath =
        files.files().stream().collect(toMap(it -> it.localPath().toString(), it -> it));
    return session.rows(
        SCHEMAS.formatted(DataFile.sqlList(files.files())),
        row ->
            new Part(
                texts(row, 1).stream().map(it -> requireNonNull(byPath.get(it))).toList(),
                texts(row, 2),
                texts(row, 3)));
  }

  private List<Stored> columnsOf(int at, Part part, Set<String> named) throws SQLException {
    List<SourceColumn> own =
        session.rows(
            "DESCRIBE FROM " + scanOf(part),
            row ->
                column(
                    row.getString(1),
                    row.getString(2),
                    DuckDbLiterals.identifier(row.getString(1)),
                    part));
    List<SourceColumn> all = new ArrayList<>(own);
    for (String name : named) {
      if (name.contains(".") && own.stream().noneMatch(it -> it.name().equalsIgnoreCase(name))) {
        nested(name, part).ifPresent(all::add);
      }
    }
    return all.stream().map(it -> new Stored(at, it)).toList();
  }

  /** Empty if the part has no such field. */
  private Optional<SourceColumn> nested(String name, Part part) throws SQLException {
    List<String> path = List.of(name.split("\\.", -1));
    String sql =
        path.stream()
            .skip(1)
            .map(key -> "[" + DuckDbLiterals.text(key) + "]")
            .collect(joining("", DuckDbLiterals.identifier(path.get(0)), ""));
    try {
      return Optional.of(
          session.row(
              "DESCRIBE SELECT %s FROM %s".formatted(sql, scanOf(part)),
              row ->
                  column(path.get(path.size() - 1), row.getString(2), sql, part).withName(name)));
    } catch (SQLException e) {
      var unused = session.explainIfRecoverable(e).orElseThrow(() -> e);
      return Optional.empty();
    }
  }

  private static SourceColumn column(String name, String type, String sql, Part part) {
    return type.equals("TIMESTAMP") && part.instants().contains(name)
        ? new SourceColumn(
            name, CellType.INSTANT.sql(), TypeFamily.INSTANT, "timezone('UTC', " + sql + ")")
        : new SourceColumn(name, type, DuckDbSyntax.family(type), sql);
  }

  private String scanOf(Part part) {
    return "(" + new ParquetLayout().select(part.files(), files.hasNames()) + ")";
  }

  private String scanOf(Part part, Predicate<DataFile> givesRows) {
    List<DataFile> some = part.files().stream().filter(givesRows).toList();
    return some.isEmpty()
        ? scanOf(part) + " WHERE false"
        : scanOf(new Part(some, part.names(), part.instants()));
  }

  private static TypeProblem problemOf(List<Stored> alike, List<Part> parts) {
    Map<String, String> files = new TreeMap<>();
    alike.forEach(
        it -> files.putIfAbsent(it.column().type(), parts.get(it.part()).files().get(0).name()));
    return files.size() == 1
        ? TypeProblem.NONE
        : TypeProblem.of(
            files.entrySet().stream()
                .limit(3)
                .map(it -> Text.shortened(it.getKey()) + " in " + Text.quoted(it.getValue()))
                .collect(joining(", and ", "It is ", ".")));
  }

  /** Of two names that differ only in case DuckDB numbers the second, which is undone here. */
  private static SourceColumn asStored(SourceColumn field, Set<String> stored) {
    Matcher renamed = RENAMED.matcher(field.name());
    return !stored.contains(field.name()) && renamed.matches() && stored.contains(renamed.group(1))
        ? field.withName(renamed.group(1))
        : field;
  }

  private static List<String> texts(ResultSet row, int column) throws SQLException {
    return Stream.of((Object[]) row.getArray(column).getArray()).map(String::valueOf).toList();
  }
}
