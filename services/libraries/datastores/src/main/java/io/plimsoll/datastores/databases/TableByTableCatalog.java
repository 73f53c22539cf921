package io.plimsoll.datastores.databases;

import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A catalog that can be asked for the columns of only one table at a time. */
public interface TableByTableCatalog extends TableCatalog {
  /** One table's part of {@link #columns}. */
  List<SourceColumn> columnsToList(ReadOnlyTransaction session, Table table) throws SQLException;

  /** A forbidden table, or a view of one that is gone, has no columns and does not stop a sync. */
  @Override
  default Map<TableName, List<SourceColumn>> columns(
      ReadOnlyTransaction session, List<Table> tables) throws SQLException {
    Map<TableName, List<SourceColumn>> fields = new HashMap<>();
    for (Table table : tables) {
      try {
        fields.put(table.name(), columnsToList(session, table));
      } catch (SQLException e) {
        var unused = session.explainIfRecoverable(e).orElseThrow(() -> e);
      }
    }
    return fields;
  }

  @Override
  default List<SourceColumn> columnsToRead(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return columnsToList(session, table);
  }
}
