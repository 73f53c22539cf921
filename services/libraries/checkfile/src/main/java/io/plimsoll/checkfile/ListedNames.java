package io.plimsoll.checkfile;

import io.plimsoll.core.containers.ContainerName;
import java.util.List;
import java.util.Map;

/** The names under which a sync lists the tables of containers that are spelled another way. */
public record ListedNames(Map<ContainerName, ContainerName> byContainer) {
  /** The container's own name, and its table's if that is another. */
  public List<ContainerName> spellingsOf(ContainerName container) {
    ContainerName listed = byContainer.get(container);
    return listed == null ? List.of(container) : List.of(container, listed);
  }
}
