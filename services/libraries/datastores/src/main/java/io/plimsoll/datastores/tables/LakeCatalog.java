package io.plimsoll.datastores.tables;

import io.plimsoll.datastores.storage.StorageView;
import java.util.List;

/**
 * A service that names tables, and knows which of each one's metadata is current. Several threads
 * use it at once. It throws {@link io.plimsoll.datastores.UnreadableException}.
 */
public interface LakeCatalog extends AutoCloseable {
  /** In a stable order. */
  List<String> tableNames();

  /** Its files must lie in the storage. Reads nothing yet. */
  LakeTable table(String name, StorageView storage);

  @Override
  void close();
}
