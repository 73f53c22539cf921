package io.plimsoll.measurer.workers;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.runtime.settings.DatastoreAccess;
import java.time.Clock;

/** Opens datastores as the configuration describes them. */
public record DatastoreOpener(Connectors connectors, Clock clock) {

  /**
   * Connects to nothing yet.
   *
   * @throws InvalidInputException naming the setting that is wrong
   */
  public Datastore open(String name, DatastoreAccess access) {
    QueryLimits limits =
        new QueryLimits(
            access.maxConnections(),
            access.queryTimeout(),
            access.lockTimeout(),
            access.categoryValues(),
            (long) access.maxScanGib() << 30);
    Credentials database = access.database();
    try {
      return database != null
          ? connectors.openDatabase(name, database, limits, clock)
          : connectors.openFiles(name, requireNonNull(access.files()), limits, clock);
    } catch (InvalidInputException e) {
      throw e.within("plimsoll.datastores." + name);
    }
  }
}
