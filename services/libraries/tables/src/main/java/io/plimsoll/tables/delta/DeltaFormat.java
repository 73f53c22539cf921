package io.plimsoll.tables.delta;

import io.plimsoll.datastores.tables.LakeTable;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.datastores.tables.TableFormat;

/** Registers Delta Lake. */
public final class DeltaFormat implements TableFormat {
  @Override
  public String name() {
    return "Delta";
  }

  @Override
  public LakeTable tableIn(TableFolder folder) {
    return new DeltaTable(folder);
  }
}
