package io.plimsoll.datastores.connectors.duckdb;

import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import java.util.List;

/** Opens DuckDB database files. */
public final class DuckDbConnector implements Connector {
  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:duckdb:");
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    return new DatabaseDatastore(
        config, new DuckDbDialect(config.databaseFile(), config.spillFolder()));
  }
}
