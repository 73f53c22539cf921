package io.plimsoll.datastores.connectors.postgres;

import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import java.util.List;

/** Opens PostgreSQL databases. */
public final class PostgresConnector implements Connector {
  @Override
  public List<String> dialects() {
    return List.of("postgresql", "postgres");
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:postgresql:");
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    return new DatabaseDatastore(
        config, new PostgresDialect(config.credentials(), config.limits()));
  }
}
