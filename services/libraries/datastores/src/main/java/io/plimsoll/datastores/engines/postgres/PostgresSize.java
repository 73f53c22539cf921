package io.plimsoll.datastores.engines.postgres;

/** The bytes that a table takes on disk, with its indexes, and with all its partitions or heirs. */
final class PostgresSize {
  // Neither a plain view nor a foreign table has files here.
  private static final String SIZE =
      """
      WITH RECURSIVE tree (id) AS (
        SELECT CAST(%s AS oid)
        UNION SELECT i.inhrelid FROM pg_catalog.pg_inherits i JOIN tree ON i.inhparent = tree.id)
      SELECT sum(pg_total_relation_size(c.oid))
      FROM tree JOIN pg_catalog.pg_class c ON c.oid = tree.id
      HAVING bool_and(c.relkind NOT IN ('v', 'f'))\
      """;

  private PostgresSize() {}

  static String query(long table) {
    return SIZE.formatted(table);
  }
}
