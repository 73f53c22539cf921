package io.plimsoll.datastores.connectors.warehouse;

import io.plimsoll.datastores.connectors.standard.StandardCatalog;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.sql.SourceColumn;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A warehouse's tables, as its driver lists them. Their names have up to three parts. */
public class WarehouseCatalog extends StandardCatalog {

  protected final WarehouseSyntax syntax;

  public WarehouseCatalog(WarehouseSyntax syntax) {
    this.syntax = syntax;
  }

  @Override
  public boolean spansCatalogs() {
    return true;
  }

  /** A query for the estimate. It has no row, or NULL, if there is none. */
  protected Optional<String> estimateQuery(Table table) {
    return Optional.empty();
  }

  protected @Nullable String estimateIn(ResultSet row) throws SQLException {
    return row.getString(1);
  }

  @Override
  public OptionalLong estimate(ReadOnlyTransaction session, Table table) throws SQLException {
    Optional<String> sql = estimateQuery(table);
    if (sql.isEmpty() || table.isView()) {
      return OptionalLong.empty();
    }
    try {
      return session.rows(sql.get(), row -> Optional.ofNullable(estimateIn(row))).stream()
          .flatMap(Optional::stream)
          .mapToLong(it -> new BigDecimal(it).longValue())
          .findFirst();
    } catch (SQLException e) {
      var unused = session.explainIfRecoverable(e).orElseThrow(() -> e);
      return OptionalLong.empty();
    }
  }

  @Override
  public String whyNoEstimate(Table table) {
    return "has no statistics that the account can see. Set count to exact";
  }

  @Override
  protected SourceColumn column(String name, String type, int jdbcType) {
    return syntax.column(name, type, jdbcType);
  }

  @Override
  protected String identifier(String name) {
    return syntax.identifier(name);
  }

  /** The table's schema as a literal. */
  protected String schemaOf(Table table) {
    return syntax.literal(Objects.requireNonNullElse(table.name().schema(), ""));
  }

  /** The table's own name as a literal. */
  protected String nameOf(Table table) {
    return syntax.literal(table.name().table());
  }

  /** One of the engine's own tables, in the same catalog as a user's. */
  protected String beside(Table table, String systemTable) {
    String catalog = table.name().catalog();
    return catalog == null ? systemTable : identifier(catalog) + "." + systemTable;
  }
}
