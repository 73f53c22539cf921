package io.plimsoll.datastores.engines.standard;

import static java.util.Comparator.comparing;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.datastores.aggregates.SourceColumn;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableByTableCatalog;
import io.plimsoll.datastores.databases.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a driver's metadata says of the tables in the connection's own catalog. */
class StandardCatalog implements TableByTableCatalog {
  private volatile String quote = "\"";

  /** Takes the driver's quotation mark, which is a space if the engine has none. */
  void quoteWith(@Nullable String mark) {
    quote = mark == null || mark.isBlank() ? "\"" : mark;
  }

  @Override
  public List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException {
    return session.ask(
        connection -> {
          String schema = name.schema() == null ? currentSchema(connection) : name.schema();
          // As patterns, the names may match more than themselves.
          List<Table> exact =
              tables(connection, schema, name.table()).stream()
                  .filter(table -> table.name().equals(new TableName(schema, name.table())))
                  .toList();
          return exact.isEmpty() ? inSchema(tables(connection, null, "%"), schema) : exact;
        });
  }

  @Override
  public List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException {
    return session.ask(connection -> tables(connection, null, "%")).stream()
        .filter(table -> !"information_schema".equalsIgnoreCase(table.name().schema()))
        .sorted(comparing(table -> table.name().toString()))
        .limit(limit)
        .toList();
  }

  @Override
  public List<SourceColumn> fieldsToList(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return fieldsToRead(session, table);
  }

  @Override
  public List<SourceColumn> fieldsToRead(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return fieldsOf(session, quote(table.name()));
  }

  List<SourceColumn> fieldsOf(ReadOnlyTransaction session, String source) throws SQLException {
    return session.columns(
        "SELECT * FROM " + source + " WHERE 1 = 0",
        columns -> {
          List<SourceColumn> fields = new ArrayList<>();
          for (int i = 1; i <= columns.getColumnCount(); i++) {
            String name = columns.getColumnLabel(i);
            fields.add(
                StandardSyntax.field(
                    name,
                    columns.getColumnTypeName(i),
                    columns.getColumnType(i),
                    identifier(name)));
          }
          return fields;
        });
  }

  @Override
  public String whyNoEstimate(Table table) {
    return "is read in standard SQL, which cannot ask for statistics. Set count to exact";
  }

  @Override
  public String quote(TableName name) {
    String schema = name.schema();
    return (schema == null ? "" : identifier(schema) + ".") + identifier(name.table());
  }

  private String identifier(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  private static List<Table> inSchema(List<Table> tables, @Nullable String schema) {
    return tables.stream()
        .filter(table -> schema == null || schema.equalsIgnoreCase(table.name().schema()))
        .toList();
  }

  private static @Nullable String currentSchema(Connection connection) throws SQLException {
    try {
      return connection.getSchema();
    } catch (SQLFeatureNotSupportedException | AbstractMethodError olderDriver) {
      return null;
    }
  }

  private static List<Table> tables(Connection connection, @Nullable String schema, String table)
      throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    List<Table> tables = new ArrayList<>();
    try (ResultSet row = metadata.getTables(connection.getCatalog(), schema, table, null)) {
      while (row.next()) {
        TableName name = new TableName(row.getString(2), row.getString(3));
        String type = String.valueOf(row.getString(4)).toUpperCase(Locale.ROOT);
        if (type.matches("(?!SYSTEM).*(TABLE|VIEW)")) {
          tables.add(
              new Table(
                  name,
                  type.endsWith("VIEW")
                      ? ContainerDescription.Kind.VIEW
                      : ContainerDescription.Kind.TABLE));
        }
      }
    }
    return tables;
  }
}
