package io.plimsoll.datastores;

import io.plimsoll.core.containers.DatastoreKind;
import java.util.List;

/**
 * Opens the datastores of one kind of database, storage or table format. A connector registers by a
 * line in {@code META-INF/services/io.plimsoll.datastores.Connector}, and needs a public
 * constructor without parameters.
 */
public interface Connector {
  /** Whether it serves a datastore's {@code url} or its {@code path}. */
  default DatastoreKind kind() {
    return DatastoreKind.DATABASE;
  }

  /** What the setting {@code dialect} may call it. */
  default List<String> dialects() {
    return List.of();
  }

  /** How the URLs that it opens start, such as {@code jdbc:sqlite:}. The longest match wins. */
  List<String> urlPrefixes();

  /**
   * Connects to nothing yet.
   *
   * @throws io.plimsoll.core.input.InvalidInputException for a setting, which it never quotes
   */
  Datastore open(DatastoreConfig config);
}
