package io.plimsoll.core.input;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The business date in SQL: <code>${business_date}</code>, <code>${business_date-1:yyyyMMdd}</code>
 * .
 */
public final class BusinessDates {
  private static final Pattern START =
      Pattern.compile("\\$\\{\\s*business_date", Pattern.CASE_INSENSITIVE);
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "\\$\\{\\s*business_date\\s*(?:([+-])\\s*(\\d{1,5})d?)?\\s*(?::([^}]*))?}",
          Pattern.CASE_INSENSITIVE);

  /** Gives only digits and separators, so a date can never change the SQL around it. */
  private static final Pattern FORMAT = Pattern.compile("(yyyy|yy|MM|M|dd|d|[-_./]){1,8}");

  private BusinessDates() {}

  public static boolean occurIn(String sql) {
    return PLACEHOLDER.matcher(sql).find();
  }

  public static String fill(String sql, LocalDate businessDate) {
    return PLACEHOLDER.matcher(sql).replaceAll(found -> written(found, businessDate));
  }

  /** Refuses a placeholder that is misspelt, which would otherwise quietly select no rows. */
  static void check(String field, String sql) {
    boolean formatsFit =
        PLACEHOLDER
            .matcher(sql)
            .results()
            .allMatch(it -> it.group(3) == null || isFormat(it.group(3).strip()));
    if (!formatsFit || START.matcher(PLACEHOLDER.matcher(sql).replaceAll("")).find()) {
      throw new InvalidInputException(
          field,
          "must write the business date like ${business_date}, ${business_date:yyyyMMdd} or"
              + " ${business_date-1:yyyy-MM-dd}; a format takes yyyy, yy, MM, dd and - _ . /");
    }
  }

  private static boolean isFormat(String format) {
    return FORMAT.matcher(format).matches() && !format.matches(".*(MMM|ddd|y{5}|[-_./]{2}).*");
  }

  private static String written(MatchResult found, LocalDate businessDate) {
    LocalDate date =
        found.group(1) == null
            ? businessDate
            : businessDate.plusDays(Long.parseLong(found.group(1) + found.group(2)));
    String format = found.group(3);
    return format == null
        ? date.toString()
        : DateTimeFormatter.ofPattern(format.strip(), Locale.ROOT).format(date);
  }
}
