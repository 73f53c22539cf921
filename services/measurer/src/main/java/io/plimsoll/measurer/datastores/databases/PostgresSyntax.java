package io.plimsoll.measurer.datastores.databases;

import io.plimsoll.measurer.datastores.aggregates.Syntax;

/** How PostgreSQL's SQL is written. */
final class PostgresSyntax implements Syntax {
  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** An escape string, which means the same whatever standard_conforming_strings says. */
  static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** A collation that ignores case or accents refuses patterns. */
  @Override
  public String text(String column) {
    return "CAST(" + column + " AS text) COLLATE \"C\"";
  }

  @Override
  public String matches(String text, String pattern) {
    return text + " ~ '^(" + pattern + ")$'";
  }

  @Override
  public String parse(String text, String type) {
    return "CAST(" + text + " AS " + type + ")";
  }

  @Override
  public String epochMillis(String time) {
    return "floor(extract(epoch FROM " + time + ") * 1000)";
  }

  @Override
  public String widestNumber() {
    return "numeric";
  }

  @Override
  public boolean hasIndexes() {
    return true;
  }

  /** A target list holds 1,664 entries at most, and each distinct count may take a work_mem. */
  @Override
  public int profiledAtOnce() {
    return 100;
  }
}
