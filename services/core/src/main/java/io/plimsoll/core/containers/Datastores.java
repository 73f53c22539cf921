package io.plimsoll.core.containers;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Value;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The configured datastores as every role knows them: by name and kind, without credentials. */
public record Datastores(SortedMap<String, DatastoreKind> kinds) {
  public static Datastores of(Map<String, DatastoreKind> kinds) {
    return new Datastores(Collections.unmodifiableSortedMap(new TreeMap<>(kinds)));
  }

  /** Refuses a name or a pattern that can cover only a datastore which is not configured. */
  public void requireCoverable(Value pattern) {
    if (ContainerPatterns.datastoreOf(pattern.text()).isPresent()) {
      require(pattern.path(), ContainerName.parse(pattern.path(), pattern.text()).datastore());
    }
  }

  /** The kind of a datastore that {@code field} names, which must be a configured one. */
  public DatastoreKind require(String field, String datastore) {
    DatastoreKind kind = kinds.get(datastore);
    if (kind == null) {
      String known =
          kinds.isEmpty()
              ? "none is configured yet: add it under plimsoll.datastores"
              : "the datastores are " + Text.shortened(String.join(", ", kinds.keySet()));
      throw new InvalidInputException(
          field, "names the unknown datastore %s; %s".formatted(Text.quoted(datastore), known));
    }
    return kind;
  }
}
