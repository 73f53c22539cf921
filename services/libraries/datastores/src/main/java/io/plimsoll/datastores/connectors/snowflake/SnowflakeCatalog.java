package io.plimsoll.datastores.connectors.snowflake;

import io.plimsoll.datastores.connectors.warehouse.WarehouseCatalog;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Snowflake's tables. */
final class SnowflakeCatalog extends WarehouseCatalog {

  private static final String SIZE =
      "SELECT bytes FROM %s WHERE table_schema = %s AND table_name = %s AND bytes IS NOT NULL";

  SnowflakeCatalog() {
    super(new SnowflakeSyntax());
  }

  @Override
  protected boolean isListed(TableName name) {
    return super.isListed(name)
        && !"SNOWFLAKE".equals(name.catalog())
        && !"SNOWFLAKE_SAMPLE_DATA".equals(name.catalog());
  }

  /** Snowflake answers it from metadata. */
  @Override
  protected Optional<String> estimateQuery(Table table) {
    return Optional.of("SELECT count(*) FROM " + quote(table.name()));
  }

  @Override
  public Optional<String> sizeQuery(Table table) {
    return Optional.of(
        SIZE.formatted(beside(table, "information_schema.tables"), schemaOf(table), nameOf(table)));
  }

  /** Neither statement needs a warehouse. The rows of some kinds of table change with no commit. */
  @Override
  public Optional<String> version(ReadOnlyTransaction session, Table table) throws SQLException {
    TableName name = table.name();
    String schema = beside(table, identifier(Objects.requireNonNullElse(name.schema(), "")));
    List<Optional<String>> created =
        session.rows(
            "SHOW TABLES LIKE %s IN SCHEMA %s".formatted(nameOf(table), schema),
            row ->
                name.table().equals(row.getString("name")) && isOrdinary(row)
                    ? Optional.of(row.getString("created_on") + " " + row.getString("rows"))
                    : Optional.empty());
    Optional<String> identity = created.stream().flatMap(Optional::stream).findFirst();
    if (identity.isEmpty()) {
      return identity;
    }
    return session.row(
        "SELECT SYSTEM$LAST_CHANGE_COMMIT_TIME(%s)".formatted(syntax.literal(quote(name))),
        row -> Optional.ofNullable(row.getString(1)).map(commit -> identity.get() + " " + commit));
  }

  private static boolean isOrdinary(ResultSet table) throws SQLException {
    for (String kind : List.of("is_external", "is_iceberg", "is_hybrid", "is_event")) {
      if (!"N".equals(table.getString(kind))) {
        return false;
      }
    }
    return true;
  }
}
