package io.plimsoll.datastores.connectors.clickhouse;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * ClickHouse's system tables. A container is database.table, and a sync lists the URL's database.
 */
final class ClickHouseCatalog extends WarehouseCatalog {

  /** Reading from a queue would take its messages away. */
  private static final String TABLES =
      """
      SELECT database, name, engine LIKE '%%View' FROM system.tables
      WHERE NOT is_temporary AND NOT match(engine, 'Kafka|RabbitMQ|NATS|Queue|FileLog') AND %s
      """;

  private static final String TOTAL =
      "SELECT %1$s FROM system.tables WHERE database = %2$s AND name = %3$s AND %1$s IS NOT NULL";

  /**
   * Every insert, merge and mutation makes parts with new names. With replicas, the rows could come
   * from one that is behind.
   */
  private static final String VERSION =
      """
      SELECT toString(tuple(uuid, create_table_query, (
        SELECT tuple(count(), groupBitXor(sipHash64(name, hash_of_all_files))) FROM system.parts
        WHERE active AND database = %1$s AND table = %2$s)))
      FROM system.tables WHERE database = %1$s AND name = %2$s AND engine LIKE '%%MergeTree'
        AND NOT match(engine, '^(Replicated|Shared)')
      """;

  ClickHouseCatalog() {
    super(new ClickHouseSyntax());
  }

  @Override
  public boolean spansCatalogs() {
    return false;
  }

  @Override
  public List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException {
    String database = name.schema() == null ? "currentDatabase()" : syntax.literal(name.schema());
    return tables(
        session,
        "lowerUTF8(database) = lowerUTF8(%s) AND lowerUTF8(name) = lowerUTF8(%s)"
            .formatted(database, syntax.literal(name.table())));
  }

  @Override
  public List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException {
    return tables(
        session,
        "database = currentDatabase() AND NOT startsWith(name, '.') ORDER BY name LIMIT " + limit);
  }

  @Override
  protected Optional<String> estimateQuery(Table table) {
    return Optional.of(TOTAL.formatted("total_rows", schemaOf(table), nameOf(table)));
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return Optional.of(TOTAL.formatted("total_bytes", schemaOf(table), nameOf(table)));
  }

  @Override
  public Optional<String> version(ReadOnlyTransaction session, Table table) throws SQLException {
    return session
        .rows(VERSION.formatted(schemaOf(table), nameOf(table)), row -> row.getString(1))
        .stream()
        .findFirst();
  }

  private static List<Table> tables(SqlSession session, String condition) throws SQLException {
    return session.rows(
        TABLES.formatted(condition),
        row -> new Table(new TableName(row.getString(1), row.getString(2)), row.getInt(3) == 1));
  }
}
