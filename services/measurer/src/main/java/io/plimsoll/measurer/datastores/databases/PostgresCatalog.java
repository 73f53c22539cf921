package io.plimsoll.measurer.datastores.databases;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Looks tables up in PostgreSQL's system catalog. */
final class PostgresCatalog {
  // Tables, partitioned parents, views, materialized views and foreign tables.
  private static final String RELATIONS =
      """
      SELECT n.nspname, c.relname
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
      """;

  private PostgresCatalog() {}

  /** Tries the exact name first, because only that search has an index. */
  static List<TableName> candidates(Connection connection, TableName name) throws SQLException {
    // The cast cuts a long name short, so what it finds is compared again here.
    List<TableName> exact =
        search(connection, name, "= CAST(? AS name)", UnaryOperator.identity()).stream()
            .filter(found -> found.table().equals(name.table()))
            .filter(found -> name.schema() == null || name.schema().equals(found.schema()))
            .toList();
    return exact.isEmpty() ? search(connection, name, "ILIKE ?", PostgresCatalog::pattern) : exact;
  }

  /** The catalog folds only ASCII letters, so any other character is left open. */
  private static String pattern(String name) {
    return name.replaceAll("[\\\\%_]", "\\\\$0").replaceAll("\\P{ASCII}+", "%");
  }

  private static List<TableName> search(
      Connection connection, TableName name, String test, UnaryOperator<String> argument)
      throws SQLException {
    String schema = name.schema();
    String inSchema =
        schema == null ? "pg_catalog.pg_table_is_visible(c.oid)" : "n.nspname " + test;
    try (PreparedStatement statement =
        connection.prepareStatement(RELATIONS + "AND c.relname " + test + " AND " + inSchema)) {
      statement.setString(1, argument.apply(name.table()));
      if (schema != null) {
        statement.setString(2, argument.apply(schema));
      }
      try (ResultSet rows = statement.executeQuery()) {
        List<TableName> found = new ArrayList<>();
        while (rows.next()) {
          found.add(new TableName(rows.getString(1), rows.getString(2)));
        }
        return found;
      }
    }
  }
}
