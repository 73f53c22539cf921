package io.plimsoll.datastores.connectors.postgres;

import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.connectors.redshift.RedshiftDialect;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.databases.PostgresUrl;
import java.util.List;

/** Opens PostgreSQL databases, and Redshift behind their kind of URL. */
public final class PostgresConnector implements Connector {
  @Override
  public List<String> dialects() {
    return List.of("postgresql", "postgres");
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of(PostgresUrl.PREFIX);
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    PostgresDialect postgres = new PostgresDialect(DriverLogin.of(config), config.limits());
    return new DatabaseDatastore(
        config,
        config.credentials().dialect() != null
            ? postgres
            : new PostgresOrRedshift(
                postgres, new RedshiftDialect(DriverLogin.of(config), config.limits())));
  }
}
