package io.plimsoll.datastores.measuring;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows for an engine to hold.
 *
 * @param types each one of bigint, numeric (with two decimals), real, float8, boolean, text, date,
 *     timestamp and timestamptz
 * @param rows in which NULL stands for itself
 */
public record Table(List<String> names, List<String> types, List<List<String>> rows) {
  /** Reads "id bigint, note text" and "1,a;2,NULL". */
  public static Table of(String columns, String rows) {
    List<String[]> declared =
        Stream.of(columns.split(", ")).map(column -> column.split(" ")).toList();
    return new Table(
        declared.stream().map(column -> column[0]).toList(),
        declared.stream().map(column -> column[1]).toList(),
        Stream.of(rows.split(";"))
            .filter(row -> !rows.isEmpty())
            .map(row -> List.of(row.split(",", declared.size())))
            .toList());
  }

  /** The rows as a SELECT that PostgreSQL and DuckDB can run. */
  public String select() {
    String none = cells(Collections.nCopies(names.size(), "NULL")) + " WHERE false";
    return Stream.concat(Stream.of(none), rows.stream().map(this::cells))
        .collect(joining(" UNION ALL "));
  }

  private String cells(List<String> row) {
    return IntStream.range(0, row.size())
        .mapToObj(
            i ->
                "CAST(%s AS %s) AS \"%s\""
                    .formatted(
                        row.get(i).equals("NULL")
                            ? "NULL"
                            : "'" + row.get(i).replace("'", "''") + "'",
                        types.get(i).replace("numeric", "numeric(30,2)"),
                        names.get(i).replace("\"", "\"\"")))
        .collect(joining(", ", "SELECT ", ""));
  }
}
