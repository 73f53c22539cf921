package io.plimsoll.datastores.connectors.standard;

import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.DriverLogin;
import java.util.List;

/** Opens any database that has no connector of its own, with a driver from the plugins folder. */
public final class StandardConnector implements Connector {
  @Override
  public List<String> dialects() {
    return List.of("standard");
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("jdbc:");
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    return new DatabaseDatastore(
        config,
        new StandardDialect(DriverLogin.of(config)) {
          /** An unknown engine may keep its file locked for as long as a connection is open. */
          @Override
          public boolean isPooled() {
            return false;
          }
        });
  }
}
