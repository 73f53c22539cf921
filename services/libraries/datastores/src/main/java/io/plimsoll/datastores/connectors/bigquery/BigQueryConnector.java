package io.plimsoll.datastores.connectors.bigquery;

import io.plimsoll.datastores.connectors.warehouse.WarehouseConnector;
import java.util.List;

/** Opens BigQuery. */
public final class BigQueryConnector extends WarehouseConnector {

  public BigQueryConnector() {
    super(List.of("bigquery"), List.of("jdbc:bigquery:"), BigQueryDialect::new);
  }
}
