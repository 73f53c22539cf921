package io.plimsoll.datastores.databases;

import io.plimsoll.datastores.aggregates.SourceColumn;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A catalog that can be asked for the columns of only one table at a time. */
public interface TableByTableCatalog extends TableCatalog {
  /** One table's part of {@link #fields}. */
  List<SourceColumn> fieldsToList(ReadOnlyTransaction session, Table table) throws SQLException;

  /** A forbidden table, or a view of one that is gone, has no columns and does not stop a sync. */
  @Override
  default Map<TableName, List<SourceColumn>> fields(ReadOnlyTransaction session, List<Table> tables)
      throws SQLException {
    Map<TableName, List<SourceColumn>> fields = new HashMap<>();
    for (Table table : tables) {
      try {
        fields.put(table.name(), fieldsToList(session, table));
      } catch (SQLException e) {
        var unused = session.explainColumn(e).orElseThrow(() -> e);
      }
    }
    return fields;
  }
}
