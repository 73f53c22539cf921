package io.plimsoll.datastores.connectors.local;

import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.files.FileDatastore;
import io.plimsoll.datastores.storage.Storage;
import java.nio.file.Path;
import java.util.List;

/** Opens folders on the local file system. */
public final class LocalFolderConnector implements Connector {
  @Override
  public DatastoreKind kind() {
    return DatastoreKind.FILES;
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("");
  }

  @Override
  public Datastore open(DatastoreConfig config) {
    Storage storage = new LocalStorage(Path.of(config.credentials().url()));
    return new FileDatastore(config, storage);
  }
}
