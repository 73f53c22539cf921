package io.plimsoll.datastores.connectors.snowflake;

import io.plimsoll.datastores.connectors.warehouse.WarehouseConnector;
import java.util.List;

/** Opens Snowflake. */
public final class SnowflakeConnector extends WarehouseConnector {

  public SnowflakeConnector() {
    super(List.of("snowflake"), List.of("jdbc:snowflake:"), SnowflakeDialect::new);
  }
}
