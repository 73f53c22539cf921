package io.plimsoll.datastores.connectors.spark;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** Spark's tables. */
final class SparkCatalog extends WarehouseCatalog {

  SparkCatalog() {
    super(new SparkSyntax());
  }

  /** The driver calls a time with a zone and one without by the same name. */
  @Override
  public List<SourceColumn> columnsOf(ReadOnlyTransaction session, String source)
      throws SQLException {
    return session.rows(
        "DESCRIBE QUERY SELECT * FROM " + source,
        row -> column(row.getString(1), row.getString(2), Types.OTHER));
  }
}
