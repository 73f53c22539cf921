package io.plimsoll.console.checks;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerPatterns;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The containers that a new check is for, as names and patterns say. */
final class NewCheckContainers {
  private NewCheckContainers() {}

  /** Each name or pattern must find a container on which the caller may draft. */
  static List<Long> of(Containers containers, Caller caller, Fields form) {
    List<DocumentValue> written = form.list(CheckForm.CONTAINERS.name());
    if (written.isEmpty()) {
      throw form.invalid(CheckForm.CONTAINERS.name(), "must name at least one container");
    }
    Set<Long> ids = new LinkedHashSet<>();
    Map<ContainerName, Long> all =
        written.size() == 1 && !written.get(0).text().contains("*")
            ? only(containers, written.get(0))
            : containers.ids(caller.visibleDatastores());
    for (DocumentValue entry : written) {
      // A file container's own name may hold a star.
      List<ContainerName> found =
          all.keySet().stream().filter(it -> it.toString().equals(entry.text())).toList();
      if (found.isEmpty()) {
        found =
            all.keySet().stream()
                .filter(new ContainerPatterns(List.of(entry.text()))::covers)
                .toList();
      }
      found = found.stream().filter(it -> caller.may(Permission.DRAFT, it.datastore())).toList();
      if (found.isEmpty()) {
        throw entry.invalid(
            "has "
                + Text.quoted(entry.text())
                + ", which matches no container that you can add checks to");
      }
      found.forEach(name -> ids.add(requireNonNull(all.get(name))));
    }
    return List.copyOf(ids);
  }

  private static Map<ContainerName, Long> only(Containers containers, DocumentValue name) {
    return containers
        .find(ContainerName.parse(name.path(), name.text()))
        .map(it -> Map.of(it.name(), it.id()))
        .orElse(Map.of());
  }
}
