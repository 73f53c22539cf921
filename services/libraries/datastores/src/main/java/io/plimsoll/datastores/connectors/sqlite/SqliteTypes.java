package io.plimsoll.datastores.connectors.sqlite;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Sorts SQLite's columns into families. Any column can hold any value, and need have no type. */
final class SqliteTypes {
  static final String UNTYPED = "ANY";

  private static final int SAMPLED_ROWS = 1000;

  private SqliteTypes() {}

  /** Compared exactly, even if the column is declared to ignore case or trailing spaces. */
  static SourceColumn field(String name, String type) {
    return new SourceColumn(
        name,
        type.isEmpty() ? UNTYPED : type,
        family(type.toUpperCase(Locale.ROOT)),
        SqliteSyntax.identifier(name) + " COLLATE BINARY");
  }

  /** A column without a type holds numbers if its first rows hold some, and nothing else. */
  static List<SourceColumn> byValues(SqlSession session, String source, List<SourceColumn> fields)
      throws SQLException {
    List<SourceColumn> untyped =
        fields.stream().filter(field -> field.type().equals(UNTYPED)).toList();
    if (untyped.isEmpty()) {
      return fields;
    }
    String sql =
        untyped.stream()
            .map(field -> "typeof(max(" + field.sql() + "))")
            .collect(
                joining(
                    ", ",
                    "SELECT ",
                    " FROM (SELECT * FROM " + source + " LIMIT " + SAMPLED_ROWS + ")"));
    try {
      return session.row(sql, row -> withNumbers(fields, row));
    } catch (SQLException e) {
      // Whatever needs the failing column will meet this again, and say so.
      var unused = session.explainIfRecoverable(e).orElseThrow(() -> e);
      return fields;
    }
  }

  /** Numbers sort before text and blobs, so the greatest value tells whether all are numbers. */
  private static List<SourceColumn> withNumbers(List<SourceColumn> fields, ResultSet greatest)
      throws SQLException {
    List<SourceColumn> sorted = new ArrayList<>();
    int place = 0;
    for (SourceColumn field : fields) {
      String found = field.type().equals(UNTYPED) ? greatest.getString(++place) : "";
      sorted.add(
          switch (found) {
            case "integer", "real" ->
                new SourceColumn(field.name(), UNTYPED, TypeFamily.NUMBER, field.sql());
            case "null" -> SourceColumn.untyped(field.name(), field.sql());
            default -> field;
          });
    }
    return sorted;
  }

  /** Times are text, whatever their column is declared to be. */
  private static TypeFamily family(String type) {
    if (type.matches("(?s).*(INT|REAL|FLOA|DOUB|NUM|DEC|BOOL).*")) {
      return TypeFamily.NUMBER;
    }
    return type.contains("BLOB") ? TypeFamily.COMPARABLE : TypeFamily.TEXT;
  }
}
