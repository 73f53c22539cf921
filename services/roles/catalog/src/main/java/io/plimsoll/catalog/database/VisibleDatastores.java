package io.plimsoll.catalog.database;

import java.util.Set;

/** The datastores whose things a list may show. */
public record VisibleDatastores(boolean all, Set<String> datastores) {
  public static final VisibleDatastores ALL = new VisibleDatastores(true, Set.of());

  public boolean includes(String datastore) {
    return all || datastores.contains(datastore);
  }
}
