package io.plimsoll.datastores.tables;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Reads the metadata of one format of table. A format registers by a line in {@code
 * META-INF/services/io.plimsoll.datastores.tables.TableFormat}, and needs a public constructor
 * without parameters.
 */
public interface TableFormat {
  /** As {@code TableLogs} calls the folders that have its log, such as "Delta". */
  String name();

  /** Reads nothing yet. */
  LakeTable tableIn(TableFolder folder);

  /**
   * The catalog that a datastore's options name, if it is one of this format's. Connects to nothing
   * yet.
   *
   * @throws io.plimsoll.core.input.InvalidInputException for a setting, which it never quotes
   */
  default Optional<LakeCatalog> catalogOf(Map<String, String> options) {
    return Optional.empty();
  }

  static List<TableFormat> registered() {
    return ServiceLoader.load(TableFormat.class, TableFormat.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }
}
