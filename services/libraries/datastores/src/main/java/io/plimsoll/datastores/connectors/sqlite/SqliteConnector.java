package io.plimsoll.datastores.connectors.sqlite;

import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import java.util.List;

/** Opens SQLite database files. */
public final class SqliteConnector implements Connector {
  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:sqlite:");
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    return new DatabaseDatastore(config, new SqliteDialect(config.databaseFile()));
  }
}
