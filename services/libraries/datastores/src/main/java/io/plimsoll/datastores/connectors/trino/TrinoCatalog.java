package io.plimsoll.datastores.connectors.trino;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableName;
import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalLong;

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

  /** Only the last row, which is that of no column, has a row count. */
  @Override
  public OptionalLong estimate(ReadOnlyTransaction session, Table table) throws SQLException {
    return firstCount(
        session.rows(
            "SHOW STATS FOR " + quote(table.name()),
            row -> Optional.ofNullable(row.getString("row_count"))));
  }
}
