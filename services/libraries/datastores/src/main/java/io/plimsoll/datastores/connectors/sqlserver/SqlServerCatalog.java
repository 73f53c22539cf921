package io.plimsoll.datastores.connectors.sqlserver;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.TableName;
import java.util.Optional;

/** SQL Server's tables. */
final class SqlServerCatalog extends WarehouseCatalog {

  /** Index 0 is a heap, and 1 a clustered index. */
  private static final String ROWS =
      "SELECT SUM(rows) FROM %s WHERE object_id = %s AND index_id < 2";

  private static final String SIZE =
      """
      SELECT SUM(a.used_pages) * 8192 FROM %s p JOIN %s a ON a.container_id = p.partition_id
      WHERE p.object_id = %s HAVING COUNT(*) > 0\
      """;

  SqlServerCatalog() {
    super(new SqlServerSyntax());
  }

  @Override
  protected boolean isListed(TableName name) {
    return super.isListed(name) && !"sys".equals(name.schema());
  }

  @Override
  protected Optional<String> estimateQuery(Table table) {
    return Optional.of(ROWS.formatted(beside(table, "sys.partitions"), idOf(table)));
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return Optional.of(
        SIZE.formatted(
            beside(table, "sys.partitions"), beside(table, "sys.allocation_units"), idOf(table)));
  }

  private String idOf(Table table) {
    return "OBJECT_ID(" + syntax.literal(quote(table.name())) + ")";
  }
}
