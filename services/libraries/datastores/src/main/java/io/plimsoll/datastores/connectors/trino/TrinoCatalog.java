package io.plimsoll.datastores.connectors.trino;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Trino's tables. An estimate is whatever the table's connector reports. */
final class TrinoCatalog extends WarehouseCatalog {

  TrinoCatalog() {
    super(new TrinoSyntax());
  }

  @Override
  protected boolean isListed(TableName name) {
    return super.isListed(name)
        && !"system".equals(name.catalog())
        && !"jmx".equals(name.catalog());
  }

  @Override
  protected Optional<String> estimateQuery(Table table) {
    return Optional.of("SHOW STATS FOR " + quote(table.name()));
  }

  /** Only the last row, which is that of no column, has it. */
  @Override
  protected @Nullable String estimateIn(ResultSet row) throws SQLException {
    return row.getString("row_count");
  }
}
