package io.plimsoll.datastores.connectors.spark;

import io.plimsoll.datastores.connectors.warehouse.WarehouseConnector;
import java.util.List;

/** Opens Spark SQL, on a Thrift server or in Databricks. */
public final class SparkConnector extends WarehouseConnector {

  public SparkConnector() {
    super(
        List.of("spark", "databricks"),
        List.of("jdbc:hive2:", "jdbc:databricks:"),
        SparkDialect::new);
  }
}
