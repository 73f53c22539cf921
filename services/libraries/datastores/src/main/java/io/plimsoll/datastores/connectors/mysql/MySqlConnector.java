package io.plimsoll.datastores.connectors.mysql;

import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import java.util.List;

/** Opens MySQL and MariaDB databases. */
public final class MySqlConnector implements Connector {
  @Override
  public List<String> dialects() {
    return List.of("mysql", "mariadb");
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:mysql:", "jdbc:mariadb:");
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    return new DatabaseDatastore(config, new MySqlDialect(config.credentials(), config.limits()));
  }
}
