package io.plimsoll.datastores.connectors.duckdb;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableCatalog;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tables of a DuckDB file. A name without a schema is in {@code main}. */
final class DuckDbCatalog implements TableCatalog {
  private volatile String database = "";

  private static final String TABLES =
      """
      SELECT table_schema, table_name, table_type, table_catalog FROM information_schema.tables
      WHERE table_catalog = current_database() ORDER BY 1, 2
      """;

  private static final String COLUMNS =
      """
      SELECT schema_name, table_name, column_name, data_type FROM duckdb_columns()
      WHERE database_name = current_database() AND table_name IN (%s) ORDER BY column_index
      """;

  @Override
  public List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException {
    return session.rows(TABLES, this::table).stream()
        .filter(table -> name.schema() != null || "main".equals(table.name().schema()))
        .toList();
  }

  @Override
  public List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException {
    return session.rows(TABLES + "LIMIT " + limit, this::table);
  }

  @Override
  public Map<TableName, List<SourceColumn>> columns(ReadOnlyTransaction session, List<Table> tables)
      throws SQLException {
    String names =
        tables.stream()
            .map(table -> DuckDbLiterals.text(table.name().table()))
            .collect(joining(", "));
    return session
        .rows(
            COLUMNS.formatted(names),
            row ->
                Map.entry(
                    new TableName(row.getString(1), row.getString(2)),
                    field(row.getString(3), row.getString(4))))
        .stream()
        .collect(
            groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }

  /** The catalog has a view's columns as they were when it was created. */
  @Override
  public List<SourceColumn> columnsToRead(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return columnsOf(session, quote(table.name()));
  }

  static List<SourceColumn> columnsOf(SqlSession session, String source) throws SQLException {
    return DuckDbSyntax.columnsOf(session, source).stream()
        .map(found -> field(found.name(), found.type()))
        .toList();
  }

  @Override
  public String whyNoEstimate(Table table) {
    return "is in DuckDB, whose statistics still count deleted rows. Set count to exact";
  }

  /** With the database, since a schema may have the same name as that. */
  @Override
  public String quote(TableName name) {
    return new TableName(database, name.schema(), name.table()).joined(DuckDbLiterals::identifier);
  }

  /** Also notes the database's name, which DuckDB derives from the file's. */
  private Table table(ResultSet row) throws SQLException {
    database = row.getString(4);
    return new Table(
        new TableName(row.getString(1), row.getString(2)), row.getString(3).equals("VIEW"));
  }

  /** Text is compared exactly, even if its column is declared to ignore case or accents. */
  private static SourceColumn field(String name, String type) {
    String collation = type.equals("VARCHAR") ? " COLLATE \"binary\"" : "";
    return new SourceColumn(
        name, type, DuckDbSyntax.family(type), DuckDbLiterals.identifier(name) + collation);
  }
}
