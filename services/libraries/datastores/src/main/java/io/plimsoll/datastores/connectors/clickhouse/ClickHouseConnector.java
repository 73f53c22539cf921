package io.plimsoll.datastores.connectors.clickhouse;

import io.plimsoll.datastores.connectors.warehouse.WarehouseConnector;
import java.util.List;

/** Opens ClickHouse. */
public final class ClickHouseConnector extends WarehouseConnector {

  public ClickHouseConnector() {
    super(List.of("clickhouse"), List.of("jdbc:clickhouse:", "jdbc:ch:"), ClickHouseDialect::new);
  }
}
