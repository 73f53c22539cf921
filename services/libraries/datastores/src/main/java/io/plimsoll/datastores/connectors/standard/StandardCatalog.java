package io.plimsoll.datastores.connectors.standard;

import static java.util.Comparator.comparing;

import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableByTableCatalog;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a driver's metadata says of the tables. A sync lists those of the connection's own catalog.
 */
public class StandardCatalog implements TableByTableCatalog {
  private volatile String quote = "\"";

  /** Takes the driver's quotation mark, which is a space if the engine has none. */
  void quoteWith(@Nullable String mark) {
    quote = mark == null || mark.isBlank() ? "\"" : mark;
  }

  @Override
  public List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException {
    return session.withConnection(
        connection -> {
          String schema = name.schema() == null ? currentSchema(connection) : name.schema();
          String catalog = storedName(connection, name.catalog());
          // As patterns, the names may match more than themselves.
          List<Table> exact =
              tables(connection, catalog, schema, name.table()).stream()
                  .filter(
                      table -> table.name().equals(new TableName(catalog, schema, name.table())))
                  .toList();
          return exact.isEmpty() ? inSchema(connection, catalog, schema) : exact;
        });
  }

  @Override
  public List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException {
    return session.withConnection(connection -> tables(connection, null, null, "%")).stream()
        .filter(table -> isListed(table.name()))
        .sorted(comparing(table -> table.name().toString()))
        .limit(limit)
        .toList();
  }

  /** False for the engine's own tables. */
  protected boolean isListed(TableName name) {
    return !"information_schema".equalsIgnoreCase(name.schema());
  }

  @Override
  public List<SourceColumn> columnsToList(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return columnsOf(session, quote(table.name()));
  }

  /** Takes what follows a FROM. */
  public List<SourceColumn> columnsOf(ReadOnlyTransaction session, String source)
      throws SQLException {
    return session.columns(
        "SELECT * FROM " + source + " WHERE 1 = 0",
        (columns, i) ->
            column(
                columns.getColumnLabel(i), columns.getColumnTypeName(i), columns.getColumnType(i)));
  }

  protected SourceColumn column(String name, String type, int jdbcType) {
    return StandardSyntax.field(name, type, jdbcType, identifier(name));
  }

  @Override
  public String whyNoEstimate(Table table) {
    return "is read in standard SQL, which cannot ask for statistics. Set count to exact";
  }

  @Override
  public String quote(TableName name) {
    return name.joined(this::identifier);
  }

  protected String identifier(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  /** Those of each schema with this name in any letter case, or all if there is none. */
  private List<Table> inSchema(
      Connection connection, @Nullable String catalog, @Nullable String schema)
      throws SQLException {
    if (schema == null) {
      return tables(connection, catalog, null, "%");
    }
    Set<String> spellings = new TreeSet<>();
    DatabaseMetaData metadata = connection.getMetaData();
    try (ResultSet rows =
        catalog == null ? metadata.getSchemas() : metadata.getSchemas(catalog, null)) {
      SqlSession.RowReader<String> name = row -> row.getString(1);
      name.readAll(rows).stream().filter(schema::equalsIgnoreCase).forEach(spellings::add);
    }
    List<Table> tables = new ArrayList<>();
    for (String spelling : spellings) {
      tables(connection, catalog, spelling, "%").stream()
          .filter(table -> spelling.equals(table.name().schema()))
          .forEach(tables::add);
    }
    return tables;
  }

  private static @Nullable String currentSchema(Connection connection) throws SQLException {
    try {
      return connection.getSchema();
    } catch (SQLFeatureNotSupportedException | AbstractMethodError olderDriver) {
      return null;
    }
  }

  /** The driver finds a catalog only by its name in the exact case. */
  private static @Nullable String storedName(Connection connection, @Nullable String catalog)
      throws SQLException {
    if (catalog == null) {
      return null;
    }
    try (ResultSet rows = connection.getMetaData().getCatalogs()) {
      SqlSession.RowReader<String> name = row -> row.getString(1);
      List<String> matches = NameMatcher.closest(catalog, name.readAll(rows), it -> it);
      return matches.size() == 1 ? matches.get(0) : catalog;
    }
  }

  /** Matches the name, and perhaps others. A backslash would be an escape. */
  private static String pattern(String name) {
    return name.replace('\\', '_');
  }

  private List<Table> tables(
      Connection connection, @Nullable String catalog, @Nullable String schema, String table)
      throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    List<Table> tables = new ArrayList<>();
    String searched = catalog == null ? connection.getCatalog() : catalog;
    try (ResultSet row =
        metadata.getTables(
            searched, schema == null ? null : pattern(schema), pattern(table), null)) {
      while (row.next()) {
        // A connection with no catalog of its own sees those of all.
        String home =
            searched == null && spansCatalogs()
                ? StringUtils.defaultIfEmpty(row.getString(1), null)
                : catalog;
        TableName name = new TableName(home, row.getString(2), row.getString(3));
        String type = String.valueOf(row.getString(4)).toUpperCase(Locale.ROOT);
        if (type.matches("(?!SYSTEM).*(TABLE|VIEW)")) {
          tables.add(new Table(name, type.endsWith("VIEW")));
        }
      }
    }
    return tables;
  }
}
