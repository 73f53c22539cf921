package io.plimsoll.core.input;

/**
 * The limits on SQL that people write. No parser is a guard, so the database validates the rest.
 */
public final class UserSql {
  private static final int MAX_QUERY_BYTES = 128 * 1024;
  private static final int MAX_CONDITION_BYTES = 16 * 1024;

  private UserSql() {}

  /** Accepts a computed container's SELECT. */
  public static String query(String field, String text) {
    return single(field, Text.bounded(field, text, MAX_QUERY_BYTES), "SELECT statement");
  }

  /** Accepts a filter, or the condition of a match ratio. */
  public static String condition(String field, String text) {
    String sql = single(field, Text.bounded(field, text, MAX_CONDITION_BYTES), "SQL condition");
    BusinessDates.check(field, sql);
    return sql;
  }

  /** Drops one trailing semicolon. Any other could start a second statement. */
  private static String single(String field, String text, String kind) {
    String sql = text.strip();
    if (sql.endsWith(";")) {
      sql = sql.substring(0, sql.length() - 1).strip();
    }
    if (sql.isEmpty() || sql.indexOf('\0') >= 0) {
      throw new InvalidInputException(field, "must be a " + kind);
    }
    if (sql.contains(";")) {
      throw new InvalidInputException(
          field,
          "must be one " + kind + ", with no semicolon inside it: in text, write chr(59) for one");
    }
    return sql;
  }
}
