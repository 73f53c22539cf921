package io.plimsoll.datastores.files.columns;

import io.plimsoll.core.spelling.TimeFormat;
import io.plimsoll.datastores.files.csv.CsvLayout;
import io.plimsoll.datastores.files.values.CellKind;
import io.plimsoll.datastores.files.values.CellParser;
import io.plimsoll.datastores.files.values.CellSql;
import io.plimsoll.datastores.files.values.Spelling;
import io.plimsoll.datastores.files.values.TimeSpelling;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The columns of CSV or JSON files, still as they were written. They go by number, since DuckDB
 * cannot tell apart names that differ only in case.
 *
 * @param source has the text column {@link #cell} for each name
 * @param carried its other columns, each after a comma
 */
record RawColumns(CellSql sql, String source, List<String> names, String carried) {
  private static final int SAMPLED_ROWS = 10_000;

  private static final String KINDS =
      """
      SELECT place, %s AS kind, count(*)
      FROM (SELECT unnest([%s]) AS cell, unnest(%s) AS place FROM (FROM %s %s))
      WHERE cell IS NOT NULL GROUP BY ALL
      """;

  /** Files are matched up by their headers, in any order and letter case. */
  static RawColumns ofCsv(FileSources files) {
    files.requireFittingRows();
    List<String> names = new ArrayList<>();
    Map<String, List<Integer>> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    CellSql sql = files.cellSql();
    String source =
        files.union(
            (layout, select) -> {
              CsvLayout csv = (CsvLayout) layout;
              StringJoiner cells = new StringJoiner(", ").add("1 AS any_row");
              Set<Integer> taken = new HashSet<>();
              for (int i = 0; i < csv.names().size(); i++) {
                String name = csv.names().get(i);
                List<Integer> alike = places.computeIfAbsent(name, it -> new ArrayList<>());
                int place =
                    alike.stream()
                        .filter(
                            it ->
                                names.get(it).equals(name) || !csv.names().contains(names.get(it)))
                        .filter(it -> !taken.contains(it))
                        .min(Comparator.comparing(it -> !names.get(it).equals(name)))
                        .orElse(names.size());
                if (place == names.size()) {
                  names.add(name);
                  alike.add(place);
                }
                taken.add(place);
                cells.add(
                    sql.unlessNull(csv.isSpaced() ? "trim(c" + i + ")" : "c" + i)
                        + " AS "
                        + cell(place));
              }
              return "SELECT " + cells + files.carried() + " FROM (" + select + ")";
            });
    return new RawColumns(sql, source, List.copyOf(names), files.carried());
  }

  static String cell(int column) {
    return "cell" + column;
  }

  static String limit(boolean whole) {
    return whole ? "" : "LIMIT " + SAMPLED_ROWS;
  }

  List<Integer> places(Predicate<String> name) {
    return IntStream.range(0, names.size()).filter(i -> name.test(names.get(i))).boxed().toList();
  }

  /** For each of these columns that has cells, how many are of each kind. */
  Map<Integer, Map<CellKind, Long>> kinds(SqlSession session, List<Integer> places, boolean whole)
      throws SQLException {
    return kinds(session, places, limit(whole));
  }

  Map<Integer, Map<CellKind, Long>> kinds(SqlSession session, List<Integer> places, String limit)
      throws SQLException {
    return count(
        session, sql.kind("cell"), places.stream().map(RawColumns::cell).toList(), places, limit);
  }

  /** The same for one column, by the index of each spelling. */
  Map<Integer, Map<CellKind, Long>> kindsOnceRespelt(
      SqlSession session, int place, List<Spelling> spellings, boolean whole) throws SQLException {
    return count(
        session,
        CellSql.RESPELT.kind("cell"),
        spellings.stream().map(it -> CellParser.respelt(cell(place), it, sql)).toList(),
        IntStream.range(0, spellings.size()).boxed().toList(),
        limit(whole));
  }

  /** Those of the columns whose values are all in the time format that is given. */
  Set<Integer> inTimeFormat(SqlSession session, List<Integer> places, boolean whole)
      throws SQLException {
    TimeFormat given = sql.format().timeFormat();
    if (given == null) {
      return Set.of();
    }
    String kind =
        "CASE WHEN %s IS NOT NULL OR %s THEN '%s' ELSE '%s' END"
            .formatted(
                TimeSpelling.byFormat(sql.text("cell"), given),
                sql.isMissing("cell"),
                CellKind.SPELT_TIME,
                CellKind.TEXT);
    Map<Integer, Map<CellKind, Long>> kinds =
        count(session, kind, places.stream().map(RawColumns::cell).toList(), places, limit(whole));
    kinds.values().removeIf(it -> it.containsKey(CellKind.TEXT));
    return kinds.keySet();
  }

  private Map<Integer, Map<CellKind, Long>> count(
      SqlSession session, String kind, List<String> cells, List<Integer> places, String limit)
      throws SQLException {
    Map<Integer, Map<CellKind, Long>> counts = new TreeMap<>();
    if (!places.isEmpty()) {
      var unused =
          session.rows(
              KINDS.formatted(kind, String.join(", ", cells), places, source, limit),
              row ->
                  counts
                      .computeIfAbsent(row.getInt(1), place -> new EnumMap<>(CellKind.class))
                      .merge(CellKind.valueOf(row.getString(2)), row.getLong(3), Long::sum));
    }
    return counts;
  }
}
