package io.plimsoll.datastores.connectors.bigquery;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** BigQuery's tables, as project.dataset.table. Unlike INFORMATION_SCHEMA, __TABLES__ is free. */
final class BigQueryCatalog extends WarehouseCatalog {

  /** Type 1 is a table that BigQuery stores itself. */
  private static final String METADATA =
      "SELECT %s FROM %s.__TABLES__ WHERE table_id = %s AND type = 1";

  BigQueryCatalog() {
    super(new BigQuerySyntax());
  }

  /** Alone, the name that a column shares with its table would mean the whole row. */
  @Override
  public List<SourceColumn> columnsOf(ReadOnlyTransaction session, String source)
      throws SQLException {
    String named = source.toLowerCase(Locale.ROOT).replaceFirst("\\) computed$", "`computed`");
    return super.columnsOf(session, source).stream()
        .map(
            it ->
                named.endsWith(it.sql().toLowerCase(Locale.ROOT))
                    ? new SourceColumn(it.name(), it.type(), it.family(), it.sql() + "." + it.sql())
                    : it)
        .toList();
  }

  @Override
  protected Optional<String> estimateQuery(Table table) {
    return Optional.of(metadata("row_count", table));
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return Optional.of(metadata("size_bytes", table));
  }

  /** Rows that were just streamed in change only the count, which is free too. */
  @Override
  public Optional<String> version(ReadOnlyTransaction session, Table table) throws SQLException {
    List<String> modified =
        session.rows(metadata("last_modified_time", table), row -> row.getString(1));
    return modified.isEmpty()
        ? Optional.empty()
        : Optional.of(
            modified.get(0)
                + " "
                + session.row(
                    "SELECT count(*) FROM " + quote(table.name()), row -> row.getLong(1)));
  }

  private String metadata(String column, Table table) {
    String dataset =
        beside(table, identifier(Objects.requireNonNullElse(table.name().schema(), "")));
    return METADATA.formatted(column, dataset, nameOf(table));
  }
}
