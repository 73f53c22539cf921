package io.plimsoll.datastores.connectors.redshift;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.TableName;
import java.util.Optional;

/** Redshift's tables. Its statistics are only of the connection's database, and need a grant. */
final class RedshiftCatalog extends WarehouseCatalog {

  private static final String STATISTIC =
      "SELECT %s FROM svv_table_info WHERE \"schema\" = %s AND \"table\" = %s";

  RedshiftCatalog() {
    super(new RedshiftSyntax());
  }

  @Override
  protected boolean isListed(TableName name) {
    return super.isListed(name) && !String.valueOf(name.schema()).startsWith("pg_");
  }

  @Override
  protected Optional<String> estimateQuery(Table table) {
    return statistic("estimated_visible_rows", table);
  }

  /** It counts blocks of one MiB. */
  @Override
  public Optional<String> sizeQuery(Table table) {
    return statistic("CAST(size AS BIGINT) * 1048576", table);
  }

  private Optional<String> statistic(String value, Table table) {
    return Optional.of(STATISTIC.formatted(value, schemaOf(table), nameOf(table)))
        .filter(sql -> table.name().catalog() == null);
  }
}
