package io.plimsoll.wire.mappings;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.avro.ContainerMessage;

/** A container's name, where a message holds it as a record. */
public final class ContainerMapping {
  private ContainerMapping() {}

  public static ContainerMessage toAvro(ContainerName container) {
    return new ContainerMessage(container.datastore(), container.name());
  }

  public static ContainerName fromAvro(ContainerMessage message) {
    return new ContainerName(message.getDatastore(), message.getContainer());
  }
}
