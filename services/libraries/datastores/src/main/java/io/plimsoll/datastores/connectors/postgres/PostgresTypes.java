package io.plimsoll.datastores.connectors.postgres;

import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;

/** Sorts PostgreSQL's types into families. */
final class PostgresTypes {
  /**
   * What {@link #column} reads, given {@link #JOIN}. A domain has the output function and the
   * category of its base type, however deeply it is nested.
   */
  static final String TRAITS = "t.typoutput, t.typcategory, e.typoutput, e.typcategory";

  /** Takes the expression for a type's id. */
  static final String JOIN =
      """
      JOIN pg_catalog.pg_type t ON t.oid = %s
      LEFT JOIN pg_catalog.pg_type e ON e.oid = t.typelem AND t.typcategory = 'A'
      """;

  /** Booleans, times of day, enums, addresses, ranges, intervals and bit strings. */
  private static final Set<String> COMPARABLE = Set.of("B", "D", "E", "I", "N", "R", "T", "V");

  private PostgresTypes() {}

  /** Takes a row that has the {@link #TRAITS} from one of its columns on. */
  static SourceColumn column(String name, String type, String sql, ResultSet row, int first)
      throws SQLException {
    return row.getString(first).equals("cash_out")
        ? new SourceColumn(name, type, TypeFamily.NUMBER, "CAST(" + sql + " AS numeric)")
        : new SourceColumn(name, type, family(row, first), sql);
  }

  private static TypeFamily family(ResultSet row, int first) throws SQLException {
    String element = row.getString(first + 2);
    if (element == null) {
      return family(row.getString(first), row.getString(first + 1));
    }
    return family(element, row.getString(first + 3)) == TypeFamily.OPAQUE
        ? TypeFamily.OPAQUE
        : TypeFamily.COMPARABLE;
  }

  private static TypeFamily family(String output, String category) {
    return switch (output) {
      case "int2out", "int4out", "int8out", "numeric_out", "float4out", "float8out" ->
          TypeFamily.NUMBER;
      case "date_out" -> TypeFamily.DATE;
      case "timestamp_out" -> TypeFamily.LOCAL_TIME;
      case "timestamptz_out" -> TypeFamily.INSTANT;
      case "uuid_out", "jsonb_out", "byteaout", "macaddr_out", "macaddr8_out" ->
          TypeFamily.COMPARABLE;
      default -> {
        if (category.equals("S")) {
          yield TypeFamily.TEXT;
        }
        yield COMPARABLE.contains(category) ? TypeFamily.COMPARABLE : TypeFamily.OPAQUE;
      }
    };
  }
}
