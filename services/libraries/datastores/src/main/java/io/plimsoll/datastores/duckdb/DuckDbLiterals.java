package io.plimsoll.datastores.duckdb;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;

/** Writes values into DuckDB's SQL so that text stays text. */
public final class DuckDbLiterals {
  private DuckDbLiterals() {}

  public static String text(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"").replace('\0', ' ') + '"';
  }

  /** A list of exactly these files, though DuckDB takes each path for a glob. */
  public static String paths(List<Path> files) {
    return files.stream().map(file -> text(exactly(file))).collect(joining(", ", "[", "]"));
  }

  /** A statement with each path in it relative to the root. */
  public static String below(Path root, String sql) {
    return sql.replace("'" + exactly(root) + "/", "'").replace("'" + root + "/", "'");
  }

  private static String exactly(Path path) {
    return path.toString().replaceAll("[*?\\[]", "[$0]");
  }
}
