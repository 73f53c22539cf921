package io.plimsoll.datastores.connectors.trino;

import io.plimsoll.datastores.connectors.warehouse.WarehouseConnector;
import java.util.List;

/** Opens Trino. */
public final class TrinoConnector extends WarehouseConnector {

  public TrinoConnector() {
    super(List.of("trino"), List.of("jdbc:trino:"), TrinoDialect::new);
  }
}
