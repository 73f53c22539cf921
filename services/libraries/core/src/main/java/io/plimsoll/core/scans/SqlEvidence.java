package io.plimsoll.core.scans;

import org.jspecify.annotations.Nullable;

/**
 * The SQL behind a value.
 *
 * @param sql the statement that was run, shortened if it is long
 * @param failingRowsSql where rows can fail, a query that lists them; Plimsoll never runs it
 */
public record SqlEvidence(@Nullable String sql, @Nullable String failingRowsSql) {
  public static final SqlEvidence NONE = new SqlEvidence(null, null);

  /** One statement serves all checks of a scan, and each result repeats it. */
  private static final int LONGEST_STATEMENT = 16 * 1024;

  private static final String CUT = "\n-- shortened";

  public SqlEvidence {
    sql = cut(sql, LONGEST_STATEMENT);
  }

  /** Part of a statement still shows what was run, but part of a query lists nothing. */
  public SqlEvidence within(int characters) {
    return new SqlEvidence(
        cut(sql, characters),
        failingRowsSql != null && failingRowsSql.length() <= characters ? failingRowsSql : null);
  }

  private static @Nullable String cut(@Nullable String sql, int characters) {
    if (sql == null || sql.length() <= characters) {
      return sql;
    }
    int end = characters - CUT.length();
    return end <= 0
        ? null
        : sql.substring(0, Character.isLowSurrogate(sql.charAt(end)) ? end - 1 : end) + CUT;
  }
}
