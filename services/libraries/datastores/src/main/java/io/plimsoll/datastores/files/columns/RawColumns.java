package io.plimsoll.datastores.files.columns;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.files.csv.CsvLayout;
import io.plimsoll.datastores.files.formats.FileFormat;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The columns of CSV or JSON files, still as they were written. They go by number, since DuckDB
 * cannot tell apart names that differ only in case.
 *
 * @param sql a source with the text column {@link #cell} for each name
 * @param carried its other columns, each after a comma
 */
record RawColumns(FileFormat format, String sql, List<String> names, String carried) {
  private static final int SAMPLED_ROWS = 10_000;
  private static final int MAX_KEYS = 2_000;

  private static final String KEYS =
      """
      SELECT name FROM (
        SELECT unnest(names) AS name, generate_subscripts(names, 1) AS place
        FROM (SELECT json_keys(json) AS names FROM %s %s))
      WHERE %s AND NOT contains(name, chr(0))
      GROUP BY name ORDER BY min(place), name LIMIT %s
      """;

  private static final String TYPES =
      """
      SELECT place, bit_and(%s)
      FROM (SELECT unnest([%s]) AS cell, unnest(%s) AS place FROM (FROM %s %s))
      WHERE trim(cell) <> '' GROUP BY place
      """;

  /**
   * All the columns.
   *
   * @param whole whether to look for JSON's keys in every row, instead of the first ones
   */
  static RawColumns all(SqlSession session, FileSources files, boolean whole) throws SQLException {
    if (files.format() == FileFormat.CSV || files.groups().isEmpty()) {
      return ofCsv(files);
    }
    List<String> keys = keys(session, files, whole, "true");
    if (keys.size() > MAX_KEYS) {
      throw new UnreadableException(
          "The JSON rows have over 2,000 different keys. Move those that vary into an inner object.");
    }
    return ofJson(files, keys);
  }

  /**
   * At least the columns that these names may mean. Empty if the files name no column, having no
   * row.
   */
  static Optional<RawColumns> matching(SqlSession session, FileSources files, Set<String> wanted)
      throws SQLException {
    if (files.groups().isEmpty()) {
      return Optional.empty();
    }
    if (files.format() == FileFormat.CSV) {
      return Optional.of(ofCsv(files));
    }
    String matches =
        wanted.stream()
            .map(name -> ", lower(" + DuckDbLiterals.text(name) + ")")
            .collect(joining("", "lower(name) IN (NULL", ")"));
    List<String> keys = keys(session, files, /* whole= */ false, matches);
    if (!keys.containsAll(wanted)) {
      keys = keys(session, files, /* whole= */ true, matches);
    }
    if (keys.isEmpty()
        && session.rows("SELECT 1 FROM " + files.sql() + " LIMIT 1", row -> true).isEmpty()) {
      return Optional.empty();
    }
    RawColumns cells = ofJson(files, keys);
    // The whole row comes along, for whoever lists those that fail.
    return Optional.of(
        new RawColumns(
            FileFormat.JSON, cells.sql(), keys, cells.carried() + ", json AS plimsoll_row"));
  }

  static String cell(int column) {
    return "cell" + column;
  }

  List<Integer> places(Predicate<String> name) {
    return IntStream.range(0, names.size()).filter(i -> name.test(names.get(i))).boxed().toList();
  }

  /**
   * For each of these columns that has values, the narrowest type that fits all, or those of the
   * first rows.
   */
  Map<Integer, CellType> types(SqlSession session, List<Integer> places, boolean whole)
      throws SQLException {
    Map<Integer, CellType> types = typesOf(session, places, /* whole= */ false);
    if (whole) {
      // What the first rows show to be text stays text.
      List<Integer> open = places.stream().filter(i -> types.get(i) != CellType.VARCHAR).toList();
      types.putAll(typesOf(session, open, /* whole= */ true));
    }
    return types;
  }

  /** Leaves out the columns that have no value. */
  private Map<Integer, CellType> typesOf(SqlSession session, List<Integer> columns, boolean whole)
      throws SQLException {
    Map<Integer, CellType> types = new HashMap<>();
    if (!columns.isEmpty()) {
      String cells = columns.stream().map(RawColumns::cell).collect(joining(", "));
      session
          .rows(
              TYPES.formatted(CellType.fitting("cell", format), cells, columns, sql, limit(whole)),
              row -> Map.entry(row.getInt(1), CellType.narrowest(row.getInt(2))))
          .forEach(found -> types.put(found.getKey(), found.getValue()));
    }
    return types;
  }

  /** Files are matched up by their headers, so the order of their columns may differ. */
  private static RawColumns ofCsv(FileSources files) {
    Map<String, Integer> places = new LinkedHashMap<>();
    String sql =
        files.union(
            (layout, select) -> {
              List<String> header = ((CsvLayout) layout).names();
              StringJoiner cells = new StringJoiner(", ").add("1 AS any_row");
              for (int i = 0; i < header.size(); i++) {
                int place = places.computeIfAbsent(header.get(i), name -> places.size());
                cells.add("c" + i + " AS " + cell(place));
              }
              return "SELECT " + cells + files.carried() + " FROM (" + select + ")";
            });
    return new RawColumns(FileFormat.CSV, sql, List.copyOf(places.keySet()), files.carried());
  }

  private static RawColumns ofJson(FileSources files, List<String> keys) {
    if (keys.isEmpty()) {
      return new RawColumns(FileFormat.JSON, files.sql(), keys, files.carried());
    }
    StringJoiner pointers = new StringJoiner(", ");
    StringJoiner cells = new StringJoiner(", ");
    for (int i = 0; i < keys.size(); i++) {
      pointers.add(DuckDbLiterals.text("/" + keys.get(i).replace("~", "~0").replace("/", "~1")));
      cells.add("nullif(CAST(found[%s] AS VARCHAR), 'null') AS %s".formatted(i + 1, cell(i)));
    }
    String sql =
        "(SELECT *, %s FROM (SELECT *, json_extract(json, [%s]) AS found FROM %s))"
            .formatted(cells, pointers, files.sql());
    return new RawColumns(FileFormat.JSON, sql, keys, files.carried());
  }

  private static List<String> keys(
      SqlSession session, FileSources files, boolean whole, String condition) throws SQLException {
    return session.rows(
        KEYS.formatted(files.sql(), limit(whole), condition, MAX_KEYS + 1),
        row -> row.getString(1));
  }

  private static String limit(boolean whole) {
    return whole ? "" : "LIMIT " + SAMPLED_ROWS;
  }
}
