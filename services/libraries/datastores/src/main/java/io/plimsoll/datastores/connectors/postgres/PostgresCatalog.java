package io.plimsoll.datastores.connectors.postgres;

import static io.plimsoll.datastores.connectors.postgres.PostgresSyntax.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableCatalog;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** PostgreSQL's system catalog. */
class PostgresCatalog implements TableCatalog {
  /** The server cuts a longer name short, and would then find another table. */
  private static final int MAX_NAME_BYTES = 63;

  // A sequence can be counted too. Asking pg_class would cost more than counting a small table.
  private static final String COUNT =
      """
      SELECT count(*) FROM %s HAVING (pg_identify_object(
        CAST('pg_catalog.pg_class' AS regclass), CAST(%s AS regclass), 0)).type <> 'sequence'
      """;

  // Tables, partitioned parents, views, materialized views and foreign tables.
  private static final String TABLES =
      """
      SELECT c.oid, n.nspname, c.relname, c.relkind IN ('v', 'm')
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND %s
      """;

  private static final String READABLE =
      """
      NOT c.relispartition AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' %s
        AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
      ORDER BY n.nspname, c.relname LIMIT %s
      """;

  private static final String FIELDS =
      """
      SELECT a.attrelid, a.attname, format_type(a.atttypid, a.atttypmod), %s
      FROM pg_catalog.pg_attribute a %s
      WHERE a.attrelid = ANY ('{%s}') AND a.attnum > 0 AND NOT a.attisdropped
        AND has_column_privilege(a.attrelid, a.attnum, 'SELECT')
      ORDER BY a.attrelid, a.attnum
      """;

  // With the indexes, and all partitions or heirs.
  // Neither a plain view nor a foreign table has files here.
  private static final String SIZE =
      """
      WITH RECURSIVE tree (id) AS (
        SELECT CAST(%s AS oid)
        UNION SELECT i.inhrelid FROM pg_catalog.pg_inherits i JOIN tree ON i.inhparent = tree.id)
      SELECT sum(pg_total_relation_size(c.oid))
      FROM tree JOIN pg_catalog.pg_class c ON c.oid = tree.id
      HAVING bool_and(c.relkind NOT IN ('v', 'f'))\
      """;

  private static final String INDEXED =
      """
      SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = %1$s AND attnum IN (
        SELECT indkey[0] FROM pg_catalog.pg_index WHERE indrelid = %1$s
        UNION ALL SELECT partattrs[0] FROM pg_catalog.pg_partitioned_table WHERE partrelid = %1$s)
      """;

  /** Tries the exact name first, because only that search has an index. */
  @Override
  public List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException {
    // The cast cuts a long name short, so what it finds is compared again here.
    List<Table> exact =
        search(session, name, part -> "= CAST(" + quoted(part) + " AS name)").stream()
            .filter(found -> found.name().table().equals(name.table()))
            .filter(found -> name.schema() == null || name.schema().equals(found.name().schema()))
            .toList();
    return exact.isEmpty()
        ? search(session, name, part -> "ILIKE " + quoted(pattern(part)))
        : exact;
  }

  @Override
  public List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException {
    return tables(session, READABLE.formatted(otherSchemasLeftOut(), limit));
  }

  /** Further conditions on {@code n.nspname}, each after an AND. */
  String otherSchemasLeftOut() {
    return "";
  }

  @Override
  public Map<TableName, List<SourceColumn>> columns(ReadOnlyTransaction session, List<Table> tables)
      throws SQLException {
    Map<Long, TableName> names = tables.stream().collect(toMap(Table::id, Table::name));
    String ids = tables.stream().map(table -> Long.toString(table.id())).collect(joining(","));
    return session
        .rows(
            FIELDS.formatted(PostgresTypes.TRAITS, PostgresTypes.JOIN.formatted("a.atttypid"), ids),
            row -> Map.entry(requireNonNull(names.get(row.getLong(1))), field(row)))
        .stream()
        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
  }

  @Override
  public OptionalLong estimate(ReadOnlyTransaction session, Table table) throws SQLException {
    return PostgresEstimate.of(session, table.id());
  }

  @Override
  public Optional<String> countByExactName(TableName name) {
    boolean fits =
        Stream.concat(Stream.ofNullable(name.schema()), Stream.of(name.table()))
            .allMatch(part -> !part.isEmpty() && part.getBytes(UTF_8).length <= MAX_NAME_BYTES);
    return fits ? Optional.of(COUNT.formatted(quote(name), quoted(quote(name)))) : Optional.empty();
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return Optional.of(SIZE.formatted(table.id()));
  }

  @Override
  public Optional<String> indexedColumnsQuery(Table table) {
    return Optional.of(INDEXED.formatted(table.id()));
  }

  @Override
  public String quote(TableName name) {
    return name.joined(TableName::quoted);
  }

  /** The catalog folds only ASCII letters, so any other character is left open. */
  private static String pattern(String name) {
    return name.replaceAll("[\\\\%_]", "\\\\$0").replaceAll("\\P{ASCII}+", "%");
  }

  private static List<Table> search(SqlSession session, TableName name, UnaryOperator<String> test)
      throws SQLException {
    String schema = name.schema();
    String inSchema =
        schema == null
            ? "pg_catalog.pg_table_is_visible(c.oid)"
            : "n.nspname " + test.apply(schema);
    return tables(session, "c.relname " + test.apply(name.table()) + " AND " + inSchema);
  }

  private static List<Table> tables(SqlSession session, String condition) throws SQLException {
    return session.rows(
        TABLES.formatted(condition),
        row ->
            new Table(
                row.getLong(1),
                new TableName(row.getString(2), row.getString(3)),
                row.getBoolean(4)));
  }

  private static SourceColumn field(ResultSet row) throws SQLException {
    String name = row.getString(2);
    return PostgresTypes.column(name, row.getString(3), TableName.quoted(name), row, 4);
  }
}
