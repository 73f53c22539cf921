package io.plimsoll.client.command;

import io.plimsoll.client.json.JsonObject;
import io.plimsoll.core.containers.ContainerName;
import org.jspecify.annotations.Nullable;

/** A whole datastore, or one of its containers. */
public record ContainerScope(String datastore, @Nullable String container) {
  /** Reads {@code DATASTORE[/CONTAINER]}. */
  public static ContainerScope parse(String text) {
    if (!text.contains("/")) {
      return new ContainerScope(Arguments.name("The datastore", text), null);
    }
    ContainerName name = Arguments.container(text);
    return new ContainerScope(name.datastore(), name.name());
  }

  /** The scope of a document that has {@code datastore} and {@code container}. */
  public static ContainerScope of(JsonObject document) {
    String container = document.text("container");
    return new ContainerScope(document.text("datastore"), container.isEmpty() ? null : container);
  }

  public boolean contains(ContainerScope other) {
    return datastore.equals(other.datastore)
        && (container == null || container.equals(other.container));
  }

  @Override
  public String toString() {
    return container == null ? datastore : datastore + "/" + container;
  }
}
