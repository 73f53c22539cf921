package io.plimsoll.datastores.connectors.warehouse;

import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.DriverLogin;
import java.util.List;
import java.util.function.BiFunction;

/** Opens one kind of warehouse, with the driver that takes the datastore's URL. */
public abstract class WarehouseConnector implements Connector {

  private final List<String> dialects;
  private final List<String> urlPrefixes;
  private final BiFunction<DriverLogin, QueryLimits, Dialect> dialect;

  protected WarehouseConnector(
      List<String> dialects,
      List<String> urlPrefixes,
      BiFunction<DriverLogin, QueryLimits, Dialect> dialect) {
    this.dialects = dialects;
    this.urlPrefixes = urlPrefixes;
    this.dialect = dialect;
  }

  @Override
  public List<String> dialects() {
    return dialects;
  }

  @Override
  public List<String> urlPrefixes() {
    return urlPrefixes;
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    return new DatabaseDatastore(config, dialect.apply(DriverLogin.of(config), config.limits()));
  }
}
