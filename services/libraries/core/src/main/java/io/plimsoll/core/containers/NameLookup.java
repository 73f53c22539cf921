package io.plimsoll.core.containers;

import java.util.List;
import java.util.Map;

/**
 * A datastore's answer to which tables some names read.
 *
 * @param tables by name, its table as a sync would list it. A name has no entry if it reads no
 *     table.
 * @param failed whether the datastore could not be asked, so that no name has an entry
 */
public record NameLookup(
    String datastore, List<String> names, Map<String, String> tables, boolean failed) {
  /** The most names in one lookup, which keeps its answer within a Kafka record. */
  public static final int MAX_NAMES = 200;

  public NameLookup {
    names = List.copyOf(names);
    tables = Map.copyOf(tables);
  }
}
