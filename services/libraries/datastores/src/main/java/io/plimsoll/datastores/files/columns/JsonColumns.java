package io.plimsoll.datastores.files.columns;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the keys of JSON rows, and makes them {@link RawColumns}. */
record JsonColumns(SqlSession session, FileSources files) {
  private static final int MAX_KEYS = 2_000;

  private static final String KEYS =
      """
      SELECT name FROM (
        SELECT unnest(names) AS name, generate_subscripts(names, 1) AS place
        FROM (SELECT json_keys(json) AS names FROM %s %s))
      WHERE %s AND NOT contains(name, chr(0))
      GROUP BY name ORDER BY min(place), name LIMIT %s
      """;

  /**
   * All the keys, and those of the names that lead to a nested value.
   *
   * @param whole whether to look for keys in every row, instead of the first ones
   */
  RawColumns all(Set<String> named, boolean whole) throws SQLException {
    List<String> keys = keys(whole, "true");
    if (keys.size() > MAX_KEYS) {
      throw new UnreadableException(
          "The JSON rows have over 2,000 different keys. Move those that vary into an inner object.");
    }
    return columnsOf(keys, named, "");
  }

  /** At least the columns that these names may mean. Empty if there is no row. */
  Optional<RawColumns> matching(Set<String> wanted) throws SQLException {
    String matches =
        wanted.stream()
            .map(name -> ", lower(" + DuckDbLiterals.text(name) + ")")
            .collect(joining("", "lower(name) IN (NULL", ")"));
    // Any row may spell a key in another case.
    List<String> keys = wanted.isEmpty() ? List.of() : keys(/* whole= */ true, matches);
    // The whole row comes along, for whoever lists those that fail.
    return keys.isEmpty() && !hasRow("true")
        ? Optional.empty()
        : Optional.of(columnsOf(keys, wanted, ", json AS plimsoll_row"));
  }

  private RawColumns columnsOf(List<String> keys, Set<String> named, String carried)
      throws SQLException {
    Map<String, List<String>> pointers = pointersOf(keys);
    for (String name : named) {
      if (name.contains(".") && keys.stream().noneMatch(name::equalsIgnoreCase)) {
        Optional.of(nested(name))
            .filter(it -> !it.isEmpty())
            .ifPresent(it -> pointers.put(name, it));
      }
    }
    List<String> all = new ArrayList<>();
    StringJoiner cells = new StringJoiner(", ");
    int place = 0;
    for (List<String> spellings : pointers.values()) {
      StringJoiner cell = new StringJoiner(", ", "coalesce(", ")");
      for (String pointer : spellings) {
        all.add(pointer);
        cell.add("nullif(CAST(found[%s] AS VARCHAR), 'null')".formatted(all.size()));
      }
      cells.add(files.cellSql().unlessNull(cell.toString()) + " AS " + RawColumns.cell(place++));
    }
    return new RawColumns(
        files.cellSql(),
        all.isEmpty()
            ? files.sql()
            : "(SELECT *, %s FROM (SELECT *, json_extract(json, %s) AS found FROM %s))"
                .formatted(cells, all, files.sql()),
        List.copyOf(pointers.keySet()),
        files.carried() + carried);
  }

  /** The pointers of a nested field, in each letter case that some row has. */
  private List<String> nested(String name) throws SQLException {
    List<List<String>> paths = List.of(List.of());
    for (String step : name.split("\\.", -1)) {
      List<List<String>> longer = new ArrayList<>();
      for (List<String> path : paths) {
        longer.addAll(
            session.rows(
                "SELECT DISTINCT name FROM (SELECT unnest(json_keys(json%s)) AS name FROM %s) WHERE lower(name) = lower(%s) ORDER BY name <> %3$s, name"
                    .formatted(
                        path.isEmpty() ? "" : ", " + pointer(path),
                        files.sql(),
                        DuckDbLiterals.text(step)),
                row -> Stream.concat(path.stream(), Stream.of(row.getString(1))).toList()));
      }
      paths = longer;
    }
    return paths.stream().map(JsonColumns::pointer).toList();
  }

  /** Keys that differ only in case are one column, unless some row has two of them. */
  private Map<String, List<String>> pointersOf(List<String> keys) throws SQLException {
    Map<String, List<String>> alike = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    keys.forEach(key -> alike.computeIfAbsent(key, it -> new ArrayList<>()).add(key));
    Map<String, List<String>> pointers = new LinkedHashMap<>();
    for (String key : keys) {
      List<String> spellings = requireNonNull(alike.get(key));
      List<String> all = spellings.stream().map(it -> pointer(List.of(it))).toList();
      if (all.size() == 1
          || hasRow("list_sum(CAST(json_exists(json, %s) AS INTEGER[])) > 1".formatted(all))) {
        pointers.put(key, List.of(pointer(List.of(key))));
      } else {
        pointers.put(spellings.get(0), all);
      }
    }
    return pointers;
  }

  private static String pointer(List<String> path) {
    return DuckDbLiterals.text(
        path.stream()
            .map(key -> "/" + key.replace("~", "~0").replace("/", "~1"))
            .collect(joining()));
  }

  private boolean hasRow(String condition) throws SQLException {
    return !session
        .rows("SELECT 1 FROM %s WHERE %s LIMIT 1".formatted(files.sql(), condition), row -> true)
        .isEmpty();
  }

  private List<String> keys(boolean whole, String condition) throws SQLException {
    return session.rows(
        KEYS.formatted(files.sql(), RawColumns.limit(whole), condition, MAX_KEYS + 1),
        row -> row.getString(1));
  }
}
