package io.plimsoll.core.containers;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;

/**
 * A table, view or file of a datastore. As text it is {@code datastore/name}, the key of its
 * records.
 */
public record ContainerName(String datastore, String name) {
  public ContainerName {
    Text.name("datastore", datastore);
    Text.name("container", name);
    if (datastore.contains("/")) {
      throw new InvalidInputException("datastore", "must not hold a slash");
    }
  }

  /** Reads {@code datastore/name}. The first slash divides them, so a file's name may hold more. */
  public static ContainerName parse(String field, String text) {
    int slash = text.indexOf('/');
    if (slash <= 0 || slash == text.length() - 1) {
      throw new InvalidInputException(
          field,
          "must be DATASTORE/CONTAINER, such as warehouse/public.orders, not " + Text.quoted(text));
    }
    try {
      return new ContainerName(text.substring(0, slash), text.substring(slash + 1));
    } catch (InvalidInputException e) {
      throw e.renamed(field);
    }
  }

  @Override
  public String toString() {
    return datastore + "/" + name;
  }
}
