package io.plimsoll.catalog.access;

import java.util.Set;

/** The datastores whose things a list may show. */
public record Reach(boolean all, Set<String> datastores) {
  public static final Reach ALL = new Reach(true, Set.of());

  public boolean includes(String datastore) {
    return all || datastores.contains(datastore);
  }
}
