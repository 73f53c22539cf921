package io.plimsoll.datastores.connectors.redshift;

import io.plimsoll.datastores.connectors.warehouse.WarehouseFailures;
import io.plimsoll.datastores.connectors.warehouse.WarehouseSyntax;
import io.plimsoll.datastores.databases.DatabaseError;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How Redshift's SQL is written. It keeps to what PostgreSQL can run too, so that it can be tested.
 */
final class RedshiftSyntax extends WarehouseSyntax {

  RedshiftSyntax() {
    super(
        new TypeNames(
            "VARCHAR(65535)", "DOUBLE PRECISION", "DECIMAL(38)", "TIMESTAMP", "TIMESTAMPTZ"),
        RedshiftSyntax::errorOf);
  }

  /** A boolean cannot be cast to text. */
  @Override
  public SourceColumn column(String name, String type, int jdbcType) {
    String truth =
        "CASE WHEN %1$s THEN 'true' WHEN NOT %1$s THEN 'false' END".formatted(identifier(name));
    return type.matches("bool(ean)?")
        ? new SourceColumn(name, type, TypeFamily.COMPARABLE, truth)
        : super.column(name, type, jdbcType);
  }

  @Override
  protected TypeFamily family(String type, int jdbcType) {
    return switch (type) {
      case "timestamptz" -> TypeFamily.INSTANT;
      case "super" -> TypeFamily.OPAQUE;
      default -> super.family(type, jdbcType);
    };
  }

  /** Redshift takes a backslash for an escape, and PostgreSQL does not. */
  @Override
  public String literal(String text) {
    return text.contains("\\")
        ? "(" + super.literal(text).replace("\\", "' || chr(92) || '") + ")"
        : super.literal(text);
  }

  @Override
  protected String tryCast(String text, String type) {
    return cast(text, type);
  }

  /** Redshift's epoch has no fraction. */
  @Override
  protected String millis(String time) {
    return "date_part('epoch', date_trunc('second', %1$s)) * 1000 + mod(CAST(floor(date_part('milliseconds', %1$s)) AS INTEGER), 1000)"
        .formatted(cast(time, types.localTime()));
  }

  @Override
  public String finds(String text, String pattern) {
    return text + " ~ " + literal(pattern);
  }

  /** As text, PostgreSQL's driver has the server give 17 digits of a float. */
  @Override
  public @Nullable String printed(ResultSet row, int column) throws SQLException {
    return Objects.toString(row.getObject(column), null);
  }

  @Override
  public String random() {
    return "random()";
  }

  private static DatabaseError errorOf(SQLException failure) {
    return switch (String.valueOf(failure.getSQLState())) {
      case "3D000" -> DatabaseError.NO_SUCH_DATABASE;
      case "42P01", "3F000" -> DatabaseError.GONE;
      case "42501" -> DatabaseError.FORBIDDEN;
      case "53200" -> DatabaseError.OUT_OF_MEMORY;
      case "57014" -> DatabaseError.TIMED_OUT;
      default -> WarehouseFailures.byState(failure);
    };
  }
}
