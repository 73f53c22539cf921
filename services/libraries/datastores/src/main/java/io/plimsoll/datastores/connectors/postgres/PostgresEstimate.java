package io.plimsoll.datastores.connectors.postgres;

import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

/** A row count as the planner makes it: the rows per page last seen, times today's pages. */
final class PostgresEstimate {
  private static final String PARTS =
      """
      WITH RECURSIVE tree (id) AS (
        SELECT CAST(%s AS oid)
        UNION SELECT i.inhrelid FROM pg_catalog.pg_inherits i JOIN tree ON i.inhparent = tree.id)
      SELECT c.relkind, CAST(c.reltuples AS float8), c.relpages,
        pg_relation_size(c.oid) / CAST(current_setting('block_size') AS int)
      FROM tree JOIN pg_catalog.pg_class c ON c.oid = tree.id
      """;

  private PostgresEstimate() {}

  /**
   * A table, or one of its partitions or heirs.
   *
   * @param rowsThen negative if it was never analysed
   */
  private record Part(String kind, double rowsThen, long pagesThen, long pages) {
    boolean isAnalysed() {
      return rowsThen >= 0 && !kind.equals("v");
    }

    /** NaN if unknown. Next month's partition is never analysed, but has no page either. */
    double rows() {
      if (kind.equals("f")) {
        return isAnalysed() ? rowsThen : Double.NaN;
      }
      if (pages == 0) {
        return 0;
      }
      boolean grewFromNothing = rowsThen == 0 && pages > pagesThen;
      return !isAnalysed() || pagesThen <= 0 || grewFromNothing
          ? Double.NaN
          : rowsThen / pagesThen * pages;
    }
  }

  static OptionalLong of(SqlSession session, long table) throws SQLException {
    List<Part> parts =
        session.rows(
            PARTS.formatted(table),
            row -> new Part(row.getString(1), row.getDouble(2), row.getLong(3), row.getLong(4)));
    double rows = parts.stream().mapToDouble(Part::rows).sum();
    return Double.isNaN(rows) || parts.stream().noneMatch(Part::isAnalysed)
        ? OptionalLong.empty()
        : OptionalLong.of(Math.round(rows));
  }
}
