package io.plimsoll.datastores.sql;

import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The SQL that reads a column's values as times. It gives each row {@code <alias>_kind}, and {@code
 * <alias>_millis}, which counts from 1970 and is NULL where there is no time.
 *
 * @param takesNumbers whether text of digits is read as a number would be
 */
public record TimeValues(SourceColumn column, String alias, boolean takesNumbers) {
  /** The kinds of value. */
  public static final int LOCAL_TIME = 0;

  public static final int INSTANT = 1;
  public static final int NOT_A_TIME = 2;

  /** The least number that is a time. */
  public static final int FIRST_DAY_NUMBER = 1900_03_01;

  private static final int LAST_DAY_NUMBER = 2099_12_31;

  /** The years 1990 to 2099 in seconds. In each finer unit they are a range of their own. */
  private static final long FIRST_SECOND = 631_152_000L;

  private static final long LAST_SECOND = 4_102_444_799L;

  private static final Set<TypeFamily> NEVER_TIMES =
      Set.of(TypeFamily.COMPARABLE, TypeFamily.OPAQUE);

  private static final String IS_DAY_NUMBER =
      """
      %1$s BETWEEN %2$s AND %3$s AND %1$s = floor(%1$s)\
       AND %1$s - floor(%1$s / 10000) * 10000 BETWEEN 101 AND 1231\
       AND %1$s - floor(%1$s / 100) * 100 BETWEEN 1 AND 31\
      """;

  /** Counts in years that start in March, so that a leap day is the last of its year. */
  private static final String MILLIS_OF_DAY_NUMBER =
      """
      (floor(365.25 * floor((%1$s - 300) / 10000))\
       + floor(30.6001 * (floor(%1$s / 100) - floor(%1$s / 10000) * 100\
       + CASE WHEN %1$s - floor(%1$s / 10000) * 10000 < 300 THEN 13 ELSE 1 END))\
       + %1$s - floor(%1$s / 100) * 100 - 719606) * 86400000\
      """;

  public static boolean canRead(SourceColumn column) {
    return !NEVER_TIMES.contains(column.family());
  }

  public boolean isText() {
    return column.family() == TypeFamily.TEXT;
  }

  /** For a column of numbers, a source with just the two columns. It takes what follows a FROM. */
  public String over(String rows, SqlSyntax syntax) {
    String sql = rows;
    for (String step : steps(syntax)) {
      sql = "(SELECT %s FROM %s) AS times".formatted(step, sql);
    }
    return sql;
  }

  /** What to select in each of a few nested queries, from the innermost outwards. */
  public List<String> steps(SqlSyntax syntax) {
    return switch (column.family()) {
      case TEXT -> ofText(syntax);
      case NUMBER ->
          List.of(
              syntax.fastNumber(column) + " AS " + number(),
              result("CASE %s END".formatted(kindOfNumber()), millisOfNumber()));
      default ->
          List.of(
              result(
                  Integer.toString(column.family() == TypeFamily.INSTANT ? INSTANT : LOCAL_TIME),
                  syntax.fastEpochMillis(column.sql())));
    };
  }

  /** Blank text, zero dates and infinity stand for no time. A month is its first day. */
  private List<String> ofText(SqlSyntax syntax) {
    String text = alias + "_text";
    String local = alias + "_local";
    String instant = alias + "_instant";
    String digits = "CAST(replace(%s, '-', '') AS %s)".formatted(text, syntax.widestNumber());
    String number =
        "CASE WHEN %s LIKE '____-__-%%' THEN NULL WHEN %s THEN %s * 100 + 1%s END"
            .formatted(
                text,
                syntax.matches(text, "[0-9]{4}-[0-9]{2}"),
                digits,
                takesNumbers
                    ? " WHEN %s THEN %s"
                        .formatted(syntax.matches(text, "[0-9]{1,19}([.][0-9]{1,9})?"), digits)
                    : "");
    return List.of(
        ("CASE WHEN %1$s NOT LIKE '000_-__-__%%' AND %1$s NOT LIKE '%%infinity'"
                + " THEN nullif(upper(trim(%1$s)), '') END AS %2$s")
            .formatted(syntax.text(column.sql()), text),
        String.join(
            ", ",
            parse(syntax, text, IsoText.EXISTING_LOCAL, "TIMESTAMP") + " AS " + local,
            parse(syntax, text, IsoText.EXISTING_WITH_OFFSET, "TIMESTAMP WITH TIME ZONE")
                + " AS "
                + instant,
            number + " AS " + number()),
        result(
            ("CASE WHEN %s IS NOT NULL THEN %s WHEN %s IS NOT NULL OR %s IS NULL THEN %s"
                    + " WHEN %s IS NULL THEN %s %s END")
                .formatted(
                    instant,
                    INSTANT,
                    local,
                    text,
                    LOCAL_TIME,
                    number(),
                    NOT_A_TIME,
                    kindOfNumber()),
            "coalesce(%s, %s, %s)"
                .formatted(
                    syntax.fastEpochMillis(instant),
                    syntax.fastEpochMillis(local),
                    millisOfNumber())));
  }

  private static String parse(SqlSyntax syntax, String text, String pattern, String type) {
    return "CASE WHEN %s THEN %s END"
        .formatted(
            syntax.matches(text, pattern), syntax.parse("replace(" + text + ", ',', '.')", type));
  }

  /** The branches of a CASE. Zero and less stand for no time. */
  private String kindOfNumber() {
    StringJoiner isEpoch = new StringJoiner(" OR ");
    for (int digits = 0; digits <= 9; digits += 3) {
      isEpoch.add(isEpoch(digits));
    }
    return "WHEN %1$s THEN %2$s WHEN %3$s IS NULL OR %3$s <= 0 OR %4$s THEN %5$s ELSE %6$s"
        .formatted(isEpoch, INSTANT, number(), isDayNumber(), LOCAL_TIME, NOT_A_TIME);
  }

  private String millisOfNumber() {
    return ("CASE WHEN %2$s THEN floor(%1$s * 1000) WHEN %3$s THEN floor(%1$s)"
            + " WHEN %4$s THEN floor(%1$s / 1000) WHEN %5$s THEN floor(%1$s / 1000000)"
            + " WHEN %6$s THEN %7$s END")
        .formatted(
            number(),
            isEpoch(0),
            isEpoch(3),
            isEpoch(6),
            isEpoch(9),
            isDayNumber(),
            MILLIS_OF_DAY_NUMBER.formatted(number()));
  }

  /** Whether it is a time in a unit that has so many more digits than the second. */
  private String isEpoch(int digits) {
    return "%1$s BETWEEN %2$s%4$s AND %3$s%4$s"
        .formatted(number(), FIRST_SECOND, LAST_SECOND, "0".repeat(digits));
  }

  private String isDayNumber() {
    return IS_DAY_NUMBER.formatted(number(), FIRST_DAY_NUMBER, LAST_DAY_NUMBER);
  }

  private String number() {
    return alias + "_number";
  }

  private String result(String kind, String millis) {
    return "%1$s AS %3$s_kind, %2$s AS %3$s_millis".formatted(kind, millis, alias);
  }
}
