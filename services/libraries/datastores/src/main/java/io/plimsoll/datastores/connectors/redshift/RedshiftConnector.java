package io.plimsoll.datastores.connectors.redshift;

import io.plimsoll.datastores.connectors.warehouse.WarehouseConnector;
import java.util.List;

/** Opens Amazon Redshift. */
public final class RedshiftConnector extends WarehouseConnector {

  public RedshiftConnector() {
    super(List.of("redshift"), List.of("jdbc:redshift:"), RedshiftDialect::new);
  }
}
