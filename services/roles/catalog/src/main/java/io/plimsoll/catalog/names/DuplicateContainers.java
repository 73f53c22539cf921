package io.plimsoll.catalog.names;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.core.input.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Containers that are known to read the same table. Each keeps its own checks and history. */
public final class DuplicateContainers {
  private static final int MOST_NAMED = 20;

  private DuplicateContainers() {}

  /** The other containers that read this one's table. */
  public static List<String> of(Handle handle, ContainerName container) {
    NameRows rows = new NameRows(handle);
    List<String> table =
        rows.answers(container.datastore(), List.of(container.name())).values().stream()
            .flatMap(it -> Stream.ofNullable(it.table()))
            .toList();
    return rows.readers(container.datastore(), table).values().stream()
        .filter(readers -> readers.contains(container.name()))
        .flatMap(List::stream)
        .filter(it -> !it.equals(container.name()))
        .toList();
  }

  /** A sentence for each of a datastore's first few sets of duplicates. */
  public static List<String> warnings(Handle handle, String datastore) {
    NameRows rows = new NameRows(handle);
    return rows.readers(datastore, rows.sharedTables(datastore, MOST_NAMED)).values().stream()
        .filter(names -> names.size() > 1)
        .map(
            names ->
                String.join(
                        " and ",
                        names.stream().map(it -> Text.shortened(datastore + "/" + it)).toList())
                    + " read the same table. Each keeps its history: keep the checks on one of them, and it gets every load.")
        .sorted()
        .toList();
  }

  /**
   * Notes that a sync has listed these tables, and says which of them a container of another name
   * stands for.
   */
  public static Map<String, String> aliases(Handle handle, String datastore, List<String> listed) {
    NameRows rows = new NameRows(handle);
    Map<String, String> themselves = new HashMap<>();
    listed.forEach(name -> themselves.put(name, name));
    rows.save(new NameLookup(datastore, listed, themselves, false));
    Map<String, String> aliases = new HashMap<>();
    rows.readers(datastore, listed)
        .forEach(
            (table, readers) -> {
              if (!readers.contains(table)) {
                aliases.put(table, readers.get(0));
              }
            });
    return aliases;
  }
}
