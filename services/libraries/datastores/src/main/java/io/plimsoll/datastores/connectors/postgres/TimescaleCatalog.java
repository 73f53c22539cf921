package io.plimsoll.datastores.connectors.postgres;

import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The catalog of a database with TimescaleDB. A hypertable's rows are in chunks, which are no
 * containers, and of which PostgreSQL's statistics miss those that are compressed.
 */
final class TimescaleCatalog extends PostgresCatalog {

  /** It is NULL for any other table. */
  private static final String SIZE = "%s.hypertable_size(CAST(CAST(%s AS oid) AS regclass))";

  private static final String ESTIMATE =
      "SELECT %s.approximate_row_count(CAST(CAST(%s AS oid) AS regclass)) WHERE %s IS NOT NULL";

  private final String schema;

  /** Takes the extension's schema. */
  TimescaleCatalog(String schema) {
    this.schema = TableName.quoted(schema);
  }

  @Override
  String otherSchemasLeftOut() {
    return "AND n.nspname !~ '^_timescaledb_|^timescaledb_(information|experimental)$'";
  }

  /** The function gives zero for chunks that were never analysed. */
  @Override
  public OptionalLong estimate(ReadOnlyTransaction session, Table table) throws SQLException {
    List<Long> rows =
        session.rows(
            ESTIMATE.formatted(schema, table.id(), SIZE.formatted(schema, table.id())),
            row -> row.getLong(1));
    return rows.isEmpty()
        ? super.estimate(session, table)
        : rows.stream().mapToLong(Long::longValue).filter(count -> count > 0).findFirst();
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return super.sizeQuery(table)
        .map(
            plain ->
                "SELECT bytes FROM coalesce(%s, (\n%s\n)) AS bytes WHERE bytes IS NOT NULL"
                    .formatted(SIZE.formatted(schema, table.id()), plain));
  }
}
