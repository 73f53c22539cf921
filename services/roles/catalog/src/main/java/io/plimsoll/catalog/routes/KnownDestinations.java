package io.plimsoll.catalog.routes;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Text;
import io.plimsoll.runtime.settings.DestinationType;
import java.util.Map;
import java.util.TreeSet;

/** The configured destinations as the catalog knows them: by name and type, without addresses. */
public record KnownDestinations(Map<String, DestinationType> types) {

  /** The name, which must be that of a configured one. */
  public String require(DocumentValue name) {
    if (!types.containsKey(name.name())) {
      String known =
          types.isEmpty()
              ? "none is configured yet: add it under plimsoll.destinations"
              : "the destinations are "
                  + Text.shortened(String.join(", ", new TreeSet<>(types.keySet())));
      throw name.invalid(
          "names the unknown destination %s; %s".formatted(Text.quoted(name.name()), known));
    }
    return name.name();
  }
}
