package io.plimsoll.datastores.connectors.mysql;

import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableCatalog;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** What information_schema says. A schema is what these servers call a database. */
record MySqlCatalog(Supplier<MySqlSyntax> syntax) implements TableCatalog {
  private static final String TABLES =
      """
      SELECT table_schema, table_name, table_type FROM information_schema.tables
      WHERE table_type <> 'SEQUENCE' AND
      """;

  private static final String NAMED = "table_schema = %s AND table_name = %s";

  private static final String INDEXED =
      """
      SELECT column_name FROM information_schema.statistics WHERE %1$s AND seq_in_index = 1
      UNION ALL SELECT replace(partition_expression, '`', '') FROM information_schema.partitions
      WHERE %1$s AND partition_expression IS NOT NULL
      """;

  private static final String IGNORING_CASE =
      """
      CONVERT(table_schema USING utf8mb4) COLLATE utf8mb4_general_ci = %s
        AND CONVERT(table_name USING utf8mb4) COLLATE utf8mb4_general_ci = %s\
      """;

  private static final String IN_REACH =
      """
      table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
        AND (database() IS NULL OR CAST(table_schema AS BINARY) = CAST(database() AS BINARY))
      ORDER BY CAST(table_schema AS BINARY), CAST(table_name AS BINARY) LIMIT
      """;

  private static final String COLUMNS =
      """
      SELECT table_name, column_name, column_type FROM information_schema.columns
      WHERE %s AND find_in_set('select', privileges) > 0 ORDER BY ordinal_position
      """;

  /** Only an exact name spares the server a look at every table. */
  @Override
  public List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException {
    if (name.toString().codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
      // No name can hold one, and the server refuses to compare it.
      return List.of();
    }
    List<Table> exact =
        tables(session, where(NAMED, name)).stream()
            .filter(found -> found.name().table().equals(name.table()))
            .toList();
    return exact.isEmpty() ? tables(session, where(IGNORING_CASE, name)) : exact;
  }

  @Override
  public List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException {
    return tables(session, IN_REACH + limit);
  }

  @Override
  public Map<TableName, List<SourceColumn>> columns(ReadOnlyTransaction session, List<Table> tables)
      throws SQLException {
    Map<TableName, List<SourceColumn>> fields = new HashMap<>();
    for (Table table : tables) {
      List<Optional<SourceColumn>> columns =
          session.rows(
              COLUMNS.formatted(where(NAMED, table.name())),
              row ->
                  row.getString(1).equals(table.name().table())
                      ? Optional.of(syntax.get().field(row.getString(2), row.getString(3)))
                      : Optional.empty());
      fields.put(table.name(), columns.stream().flatMap(Optional::stream).toList());
    }
    return fields;
  }

  /** The statistics of a table that was just filled can still say that it is empty. */
  @Override
  public OptionalLong estimate(ReadOnlyTransaction session, Table table) throws SQLException {
    OptionalLong rows =
        session.rows(statistic(table, "table_rows"), row -> row.getLong(1)).stream()
            .mapToLong(Long::longValue)
            .findFirst();
    boolean stale =
        rows.equals(OptionalLong.of(0))
            && !session
                .rows("SELECT 1 FROM " + quote(table.name()) + " LIMIT 1", row -> true)
                .isEmpty();
    return stale ? OptionalLong.empty() : rows;
  }

  @Override
  public String whyNoEstimate(Table table) {
    return table.isView()
        ? "is a view, which has no statistics. Set count to exact"
        : TableCatalog.super.whyNoEstimate(table);
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return Optional.of(statistic(table, "data_length + index_length"));
  }

  @Override
  public Optional<String> indexedColumnsQuery(Table table) {
    return Optional.of(INDEXED.formatted(where(NAMED, table.name())));
  }

  @Override
  public String quote(TableName name) {
    return name.joined(MySqlSyntax::identifier);
  }

  private static String statistic(Table table, String expression) {
    return "SELECT %1$s FROM information_schema.tables WHERE %2$s AND table_type <> 'VIEW' AND %1$s IS NOT NULL"
        .formatted(expression, where(NAMED, table.name()));
  }

  private static List<Table> tables(ReadOnlyTransaction session, String condition)
      throws SQLException {
    return session.rows(
        TABLES + condition,
        row ->
            new Table(
                new TableName(row.getString(1), row.getString(2)),
                row.getString(3).endsWith("VIEW")));
  }

  private static String where(String condition, TableName name) {
    String schema = name.schema();
    return condition.formatted(
        schema == null ? "database()" : MySqlSyntax.quoted(schema),
        MySqlSyntax.quoted(name.table()));
  }
}
