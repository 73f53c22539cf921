package io.plimsoll.datastores.databases;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What a database knows about its own tables. */
public interface TableCatalog {
  /**
   * A table or a view that exists.
   *
   * @param id the catalog's own, if it has any
   */
  record Table(long id, TableName name, boolean isView) {
    public Table(TableName name, boolean isView) {
      this(0, name, isView);
    }

    ContainerDescription.Kind kind() {
      return isView ? ContainerDescription.Kind.VIEW : ContainerDescription.Kind.TABLE;
    }
  }

  /**
   * Whether a name of three parts may name a table outside the connection's own catalog. If not, no
   * other method is given a name that has a catalog.
   */
  default boolean spansCatalogs() {
    return false;
  }

  /**
   * The tables and views that a name may mean: at least its exact match, or if it has none, all
   * that match it ignoring case.
   */
  List<Table> candidates(ReadOnlyTransaction session, TableName name) throws SQLException;

  /** Up to {@code limit} of the tables that a sync lists, in the order of their names. */
  List<Table> readable(ReadOnlyTransaction session, int limit) throws SQLException;

  /** The table's name as {@link #readable} lists it. */
  default TableName listedName(Table table) {
    return table.name();
  }

  /** The columns that the account may read. A table with none has no entry. */
  Map<TableName, List<SourceColumn>> columns(ReadOnlyTransaction session, List<Table> tables)
      throws SQLException;

  /** The columns of a table that is about to be read, which may take a look at its rows. */
  default List<SourceColumn> columnsToRead(ReadOnlyTransaction session, Table table)
      throws SQLException {
    return columns(session, List.of(table)).getOrDefault(table.name(), List.of());
  }

  /** The row count by the statistics, without reading a row; empty if they do not tell. */
  default OptionalLong estimate(ReadOnlyTransaction session, Table table) throws SQLException {
    return OptionalLong.empty();
  }

  /**
   * Text that changes whenever a table's rows do, from metadata that costs nothing. Empty if the
   * engine has none that is sure to.
   */
  default Optional<String> version(ReadOnlyTransaction session, Table table) throws SQLException {
    return Optional.empty();
  }

  /** What follows the table's name in the sentence that says why it has no estimate. */
  default String whyNoEstimate(Table table) {
    return table.isView()
        ? "is a view without statistics. Set count to exact, or if it is materialized, run ANALYZE on it"
        : "has not been analysed since it was filled. Run ANALYZE on it, or set count to exact";
  }

  /**
   * A query for the row count under exactly this name, which saves looking it up. It fails or has
   * no row unless that is a table or a view. Empty for a name that cannot be tried so.
   */
  default Optional<String> countByExactName(TableName name) {
    return Optional.empty();
  }

  /**
   * A query for the bytes that a table takes. It has no row, or there is none, if that is unknown.
   */
  default Optional<String> sizeQuery(Table table) {
    return Optional.empty();
  }

  /**
   * A query for the names of the columns that come first in one of a table's indexes or in its
   * partition key. Empty if the engine passes over rows by other means, or cannot tell.
   */
  default Optional<String> indexedColumnsQuery(Table table) {
    return Optional.empty();
  }

  /** The name as it stands in a statement. */
  String quote(TableName name);
}
