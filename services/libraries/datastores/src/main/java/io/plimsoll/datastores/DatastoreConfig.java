package io.plimsoll.datastores;

import io.plimsoll.core.containers.Credentials;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Clock;
import java.util.Map;

/**
 * All that a connector is given to open one datastore.
 *
 * @param options those of a storage, by their keys. They can be secret.
 */
public record DatastoreConfig(
    String name,
    Credentials credentials,
    Map<String, String> options,
    QueryLimits limits,
    Clock clock,
    DatastoreFolders folders,
    DriverPlugins drivers,
    MemoryBudget memory) {
  /** For temporary files, and this datastore's alone. It may not exist yet. */
  public Path spillFolder() {
    return folders.spill().resolve("of-" + name);
  }

  /** The file that the URL of an embedded engine names. */
  public Path databaseFile() {
    return DatabaseFile.named(credentials.url(), folders.base());
  }

  /** The driver in the plugins folder that accepts the URL. */
  public Driver pluginDriver() {
    return drivers.driverFor(credentials.url());
  }

  @Override
  public String toString() {
    return "DatastoreConfig[" + name + "]";
  }
}
