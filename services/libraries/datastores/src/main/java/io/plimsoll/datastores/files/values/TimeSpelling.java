package io.plimsoll.datastores.files.values;

import io.plimsoll.core.spelling.DateOrder;
import io.plimsoll.core.spelling.DateSpellings;
import io.plimsoll.core.spelling.TimeFormat;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import org.jspecify.annotations.Nullable;

/**
 * Times in any of the {@link DateSpellings}.
 *
 * @param order of dates that do not show their own
 * @param given a format that is tried first
 * @param lastYear the last that two digits can stand for
 */
public record TimeSpelling(DateOrder order, @Nullable TimeFormat given, int lastYear)
    implements Spelling {
  // Each list_transform only gives a name to its argument, so that it is worked out once.
  private static final String ISO =
      """
      list_transform([regexp_extract(%1$s, %2$s, %3$s)], lambda p: list_transform([
        list_transform([CASE WHEN p.one >= 'a' THEN %4$s WHEN length(p.one) = 4 THEN %5$s
            WHEN p.two >= 'a' THEN %6$s ELSE %7$s END], lambda d:
          CASE WHEN length(d[1]) <> 2 THEN d[1] WHEN d[1] >= '%8$s' THEN '19' || d[1]
            WHEN '20' || d[1] <= '%9$s' THEN '20' || d[1] ELSE '?' END
          || '-' || coalesce(strftime(try_strptime(left(d[2], 3), '%%b'), '%%m'), regexp_replace(d[2], '^.$', '0\\0'))
          || '-' || regexp_replace(d[3], '^.$', '0\\0'))[1]
        || CASE WHEN p.hour = '' THEN '' ELSE printf(' %%02d', CASE p.half WHEN '' THEN TRY_CAST(p.hour AS INTEGER)
            ELSE TRY_CAST(p.hour AS INTEGER) %% 12 + 12 * CAST(p.half = 'p' AS INTEGER) END) || replace(p.rest, ',', '.') END
        ], lambda t: CASE WHEN p.shift <> '' THEN t || regexp_replace(p.shift, '^(.)(\\d(:?\\d\\d)?)$', '\\10\\2')
          WHEN p.zone = '' THEN t WHEN p.zone IN ('z', 'ut', 'utc', 'gmt') THEN t || 'Z'
          WHEN contains(p.zone, '/') THEN coalesce(CAST(TRY_CAST(t || ' ' || regexp_extract(%10$s, '[A-Za-z]+/[A-Za-z_/]+') AS TIMESTAMPTZ) AS VARCHAR), '?')
          ELSE '?' END)[1])[1]\
      """;

  @Override
  public String respell(String text) {
    String iso =
        ISO.formatted(
            marked(text),
            DuckDbLiterals.text("^(?:" + DateSpellings.PATTERN + ")$"),
            DateSpellings.GROUPS.stream().map(DuckDbLiterals::text).toList(),
            parts(DateOrder.MONTH_FIRST),
            parts(DateOrder.YEAR_FIRST),
            parts(DateOrder.DAY_FIRST),
            parts(order),
            DateSpellings.FIRST_SHORT_YEAR,
            lastYear,
            text);
    return given == null ? iso : "coalesce(%s, %s)".formatted(byFormat(text, given), iso);
  }

  /**
   * In ISO 8601, or NULL. A year of fewer digits than the format's is left to the general rules.
   */
  public static String byFormat(String text, TimeFormat format) {
    String time = "try_strptime(%s, %s)".formatted(text, DuckDbLiterals.text(format.strptime()));
    return "nullif(regexp_replace(CAST(%s AS VARCHAR), '^0.*', ''), '')%s"
        .formatted(
            format.hasTimeOfDay() ? time : "CAST(" + time + " AS DATE)",
            format.hasTimeOfDay() && format.strptime().matches(".*[^%](Z|UTC|GMT)")
                ? " || 'Z'"
                : "");
  }

  /** In lower case, and with the marks that a compact time lacks. */
  static String marked(String text) {
    return "regexp_replace(lower(%s), %s, '\\1-\\2-\\3t\\4:\\5:\\6')"
        .formatted(text, DuckDbLiterals.text(DateSpellings.COMPACT));
  }

  /** The year, the month and the day. */
  private static String parts(DateOrder order) {
    return switch (order) {
      case DAY_FIRST -> "[p.three, p.two, p.one]";
      case MONTH_FIRST -> "[p.three, p.one, p.two]";
      case YEAR_FIRST -> "[p.one, p.two, p.three]";
    };
  }
}
