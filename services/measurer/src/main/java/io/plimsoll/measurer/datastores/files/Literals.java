package io.plimsoll.measurer.datastores.files;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes values into DuckDB's SQL so that text stays text. */
final class Literals {
  private Literals() {}

  static String text(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"").replace('\0', ' ') + '"';
  }

  /** A list of exactly these files, though DuckDB takes each path for a glob. */
  static String paths(List<DataFile> files) {
    return files.stream()
        .map(file -> text(file.path().toString().replaceAll("[*?\\[]", "[$0]")))
        .collect(joining(", ", "[", "]"));
  }
}
