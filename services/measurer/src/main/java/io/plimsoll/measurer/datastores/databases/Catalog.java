package io.plimsoll.measurer.datastores.databases;

import io.plimsoll.core.containers.Description;
import io.plimsoll.measurer.datastores.aggregates.Field;
import io.plimsoll.measurer.datastores.aggregates.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What a database knows about its own tables. */
interface Catalog {
  /**
   * A table or a view that exists.
   *
   * @param id the catalog's own
   */
  record Table(long id, TableName name, Description.Kind kind) {}

  /**
   * The tables and views that a name may mean: at least its exact match, or if it has none, all
   * that match it ignoring case.
   */
  List<Table> candidates(Session session, TableName name) throws SQLException;

  /** Up to {@code limit} of the tables that a sync lists, in the order of their names. */
  List<Table> readable(Session session, int limit) throws SQLException;

  /** The columns that the account may read, by table id. A table with none has no entry. */
  Map<Long, List<Field>> fields(Session session, List<Table> tables) throws SQLException;

  /** The row count by the statistics, without reading a row; empty if they do not tell. */
  OptionalLong estimate(Session session, Table table) throws SQLException;

  /**
   * A query for the row count under exactly this name, which saves looking it up. It fails or has
   * no row unless that is a table or a view. Empty for a name that cannot be tried so.
   */
  Optional<String> countByExactName(TableName name);

  /** The name as it stands in a statement. */
  String quote(TableName name);
}
