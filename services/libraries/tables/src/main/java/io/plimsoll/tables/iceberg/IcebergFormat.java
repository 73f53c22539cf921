package io.plimsoll.tables.iceberg;

import io.plimsoll.datastores.tables.LakeCatalog;
import io.plimsoll.datastores.tables.LakeTable;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableFormat;
import java.util.Map;
import java.util.Optional;

/** Registers Apache Iceberg. */
public final class IcebergFormat implements TableFormat {
  @Override
  public String name() {
    return "Iceberg";
  }

  @Override
  public LakeTable tableIn(TableFolder folder) {
    return new FolderTable(folder);
  }

  @Override
  public Optional<LakeCatalog> catalogOf(Map<String, String> options) {
    return options.containsKey(RestCatalog.PREFIX + "uri")
        ? Optional.of(new RestCatalog(options))
        : Optional.empty();
  }
}
