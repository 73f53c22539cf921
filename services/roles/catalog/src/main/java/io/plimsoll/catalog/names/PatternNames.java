package io.plimsoll.catalog.names;

import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.wire.messages.DatastorePatterns;
import io.plimsoll.wire.topics.Topic;
import org.jdbi.v3.core.Handle;

/**
 * Tells intake of the applied patterns, so that it can hold a new table's load for their checks.
 */
public record PatternNames(Topic<DatastorePatterns> topic, KnownDatastores datastores) {
  /** Takes its turn with any apply, so that the last record of a datastore is the newest. */
  public int publish(Handle handle) {
    handle.execute("UPDATE apply_lock SET taken = taken");
    for (String datastore : datastores.kinds().keySet()) {
      Outbox.add(
          handle,
          topic,
          new DatastorePatterns(datastore, new NameRows(handle).patterns(datastore)));
    }
    return datastores.kinds().size();
  }
}
