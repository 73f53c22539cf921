package io.plimsoll.measurer.datastores.files;

import static java.util.stream.Collectors.joining;

import io.plimsoll.measurer.datastores.UnreadableException;
import io.plimsoll.measurer.datastores.aggregates.Session;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The columns of CSV or JSON files, still as they were written. They go by number, since DuckDB
 * cannot tell apart names that differ only in case.
 *
 * @param sql a source with the text column {@link #cell} for each name
 */
record Cells(Format format, String sql, List<String> names) {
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
  static Cells all(Session session, FileSources files, boolean whole) throws SQLException {
    if (files.format() == Format.CSV || files.groups().isEmpty()) {
      return ofCsv(files, name -> true);
    }
    List<String> keys = keys(session, files, whole, "true");
    if (keys.size() > MAX_KEYS) {
      throw new UnreadableException(
          "The JSON rows have over 2,000 different keys. Move those that vary into an inner object.");
    }
    return ofJson(files, keys);
  }

  /** The columns that a name may mean. Files that name no column, having no row, have any. */
  static Cells matching(Session session, FileSources files, String wanted) throws SQLException {
    if (files.groups().isEmpty()) {
      return empty(wanted);
    }
    if (files.format() == Format.CSV) {
      return ofCsv(files, wanted::equalsIgnoreCase);
    }
    String matches = "lower(name) = lower(" + Literals.text(wanted) + ")";
    List<String> keys = keys(session, files, /* whole= */ false, matches);
    if (!keys.contains(wanted)) {
      keys = keys(session, files, /* whole= */ true, matches);
    }
    return keys.isEmpty()
            && session.rows("SELECT 1 FROM " + files.sql() + " LIMIT 1", row -> true).isEmpty()
        ? empty(wanted)
        : ofJson(files, keys);
  }

  static String cell(int column) {
    return "cell" + column;
  }

  /** For each column, the narrowest type that fits all its values, or those of the first rows. */
  List<CellType> types(Session session, boolean whole) throws SQLException {
    List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
    Map<Integer, CellType> types = typesOf(session, all, /* whole= */ false);
    if (whole) {
      // What the first rows show to be text stays text.
      List<Integer> open = all.stream().filter(i -> types.get(i) != CellType.VARCHAR).toList();
      types.putAll(typesOf(session, open, /* whole= */ true));
    }
    return all.stream().map(i -> types.getOrDefault(i, CellType.VARCHAR)).toList();
  }

  /** Leaves out the columns that have no value. */
  private Map<Integer, CellType> typesOf(Session session, List<Integer> columns, boolean whole)
      throws SQLException {
    Map<Integer, CellType> types = new HashMap<>();
    if (!columns.isEmpty()) {
      String cells = columns.stream().map(Cells::cell).collect(joining(", "));
      session
          .rows(
              TYPES.formatted(CellType.fitting("cell", format), cells, columns, sql, limit(whole)),
              row -> Map.entry(row.getInt(1), CellType.narrowest(row.getInt(2))))
          .forEach(found -> types.put(found.getKey(), found.getValue()));
    }
    return types;
  }

  private static Cells empty(String name) {
    return new Cells(Format.CSV, "(SELECT '' AS " + cell(0) + " WHERE false)", List.of(name));
  }

  /** Files are matched up by their headers, so the order of their columns may differ. */
  private static Cells ofCsv(FileSources files, Predicate<String> wanted) {
    Map<String, Integer> places = new LinkedHashMap<>();
    String sql =
        files.union(
            (layout, select) -> {
              List<String> header = ((CsvLayout) layout).names();
              StringJoiner cells = new StringJoiner(", ").add("1 AS any_row");
              for (int i = 0; i < header.size(); i++) {
                if (wanted.test(header.get(i))) {
                  int place = places.computeIfAbsent(header.get(i), name -> places.size());
                  cells.add("c" + i + " AS " + cell(place));
                }
              }
              return "SELECT " + cells + " FROM (" + select + ")";
            });
    return new Cells(Format.CSV, sql, List.copyOf(places.keySet()));
  }

  private static Cells ofJson(FileSources files, List<String> keys) {
    if (keys.isEmpty()) {
      return new Cells(Format.JSON, files.sql(), keys);
    }
    StringJoiner pointers = new StringJoiner(", ");
    StringJoiner cells = new StringJoiner(", ");
    for (int i = 0; i < keys.size(); i++) {
      pointers.add(Literals.text("/" + keys.get(i).replace("~", "~0").replace("/", "~1")));
      cells.add("nullif(CAST(found[%s] AS VARCHAR), 'null') AS %s".formatted(i + 1, cell(i)));
    }
    String sql =
        "(SELECT %s FROM (SELECT json_extract(json, [%s]) AS found FROM %s))"
            .formatted(cells, pointers, files.sql());
    return new Cells(Format.JSON, sql, keys);
  }

  private static List<String> keys(
      Session session, FileSources files, boolean whole, String condition) throws SQLException {
    return session.rows(
        KEYS.formatted(files.sql(), limit(whole), condition, MAX_KEYS + 1),
        row -> row.getString(1));
  }

  private static String limit(boolean whole) {
    return whole ? "" : "LIMIT " + SAMPLED_ROWS;
  }
}
