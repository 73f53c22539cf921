package io.plimsoll.datastores.connectors.sqlite;

import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableByTableCatalog;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables of an SQLite file. Their one schema, {@code main}, may be left out of a name. */
final class SqliteCatalog implements TableByTableCatalog {
  private static final String SCHEMA = "main";

  /** Without the tables in which a virtual one keeps its data. */
  private static final String TABLES =
      """
      SELECT name, type FROM pragma_table_list
      WHERE schema = 'main' AND type <> 'shadow' AND substr(name, 1, 7) <> 'sqlite_' ORDER BY name
      """;

  private static final String INDEXED =
      """
      SELECT part.name FROM pragma_index_list(%1$s) AS list, pragma_index_info(list.name) AS part
      WHERE part.seqno = 0 UNION ALL SELECT name FROM pragma_table_info(%1$s) WHERE pk = 1\
      """;

  private static final String SIZE =
      """
      SELECT sum(pgsize) FROM sqlite_schema JOIN dbstat USING (name)
      WHERE tbl_name = %s AND aggregate = TRUE HAVING count(*) > 0\
      """;

  @Override
  public List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException {
    String schema = name.schema() == null ? null : SCHEMA;
    return session.rows(TABLES, row -> table(schema, row));
  }

  @Override
  public List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException {
    return session.rows(
        TABLES + "LIMIT " + limit, row -> table(listedSchema(row.getString(1)), row));
  }

  @Override
  public TableName listedName(Table table) {
    String name = table.name().table();
    return new TableName(listedSchema(name), name);
  }

  private static @Nullable String listedSchema(String table) {
    return table.contains(".") ? SCHEMA : null;
  }

  @Override
  public List<SourceColumn> columnsToRead(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return SqliteTypes.byValues(session, quote(table.name()), columnsToList(session, table));
  }

  @Override
  public String whyNoEstimate(Table table) {
    return "is in SQLite, which keeps no statistics up to date. Set count to exact";
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return Optional.of(SIZE.formatted(SqliteSyntax.quoted(table.name().table())));
  }

  @Override
  public Optional<String> indexedColumnsQuery(Table table) {
    return Optional.of(INDEXED.formatted(SqliteSyntax.quoted(table.name().table())));
  }

  @Override
  public String quote(TableName name) {
    return SqliteSyntax.identifier(name.table());
  }

  /** As they are declared, which reads no rows. */
  @Override
  public List<SourceColumn> columnsToList(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return session.rows(
        "SELECT name, type FROM pragma_table_xinfo(%s) WHERE hidden <> 1"
            .formatted(SqliteSyntax.quoted(table.name().table())),
        row -> SqliteTypes.field(row.getString(1), row.getString(2)));
  }

  private static Table table(@Nullable String schema, ResultSet row) throws SQLException {
    return new Table(new TableName(schema, row.getString(1)), row.getString(2).equals("view"));
  }
}
