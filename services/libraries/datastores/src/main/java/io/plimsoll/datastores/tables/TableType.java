package io.plimsoll.datastores.tables;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import java.util.List;

/** The type of a table's column. */
public sealed interface TableType {
  /** In DuckDB's words. */
  String sql();

  /** A type with no parts, to which each file's values are cast. */
  record Scalar(String sql) implements TableType {}

  /** A type whose values are taken as the files have them, and can only be told from NULL. */
  record Opaque(String sql) implements TableType {}

  record Struct(List<TableColumn> fields) implements TableType {
    @Override
    public String sql() {
      return fields.stream()
          .map(it -> DuckDbLiterals.identifier(it.name()) + " " + it.type().sql())
          .collect(joining(", ", "STRUCT(", ")"));
    }
  }

  record ListOf(TableType element) implements TableType {
    @Override
    public String sql() {
      return element.sql() + "[]";
    }
  }

  record MapOf(TableType key, TableType value) implements TableType {
    @Override
    public String sql() {
      return "MAP(" + key.sql() + ", " + value.sql() + ")";
    }
  }
}
