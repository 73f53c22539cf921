package io.plimsoll.core.input;

/**
 * The limits on SQL that people write. No parser is a guard, so the database validates the rest.
 */
public final class UserSql {
  private static final int MAX_QUERY_BYTES = 128 * 1024;

  private UserSql() {}

  /**
   * Accepts a computed container's SELECT, less one trailing semicolon. Any other could start a
   * second statement.
   */
  public static String query(String field, String text) {
    String sql = Text.bounded(field, text, MAX_QUERY_BYTES).strip();
    if (sql.endsWith(";")) {
      sql = sql.substring(0, sql.length() - 1).strip();
    }
    if (sql.isEmpty() || sql.indexOf('\0') >= 0) {
      throw new InvalidInputException(field, "must be a SELECT statement");
    }
    if (sql.contains(";")) {
      throw new InvalidInputException(
          field,
          "must be one statement, with no semicolon inside it: in text, write chr(59) for one");
    }
    return sql;
  }
}
