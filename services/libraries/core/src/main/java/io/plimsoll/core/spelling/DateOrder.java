package io.plimsoll.core.spelling;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.util.Locale;

/** Which of a date's three numbers is which. */
public enum DateOrder {
  DAY_FIRST("dd/MM/yyyy"),
  MONTH_FIRST("MM/dd/yyyy"),
  YEAR_FIRST("yyyy/MM/dd");

  private final String format;

  DateOrder(String format) {
    this.format = format;
  }

  /** Only the order counts, so dd/MM/yyyy, D.M.YY and %d-%m-%Y all say the same. */
  public static DateOrder ofFormat(String field, String format) {
    String letters = format.toLowerCase(Locale.ROOT);
    int day = letters.indexOf('d');
    int month = letters.indexOf('m');
    int year = letters.indexOf('y');
    if (0 <= day && day < month && month < year) {
      return DAY_FIRST;
    }
    if (0 <= month && month < day && day < year) {
      return MONTH_FIRST;
    }
    if (0 <= year && year < month && month < day) {
      return YEAR_FIRST;
    }
    throw new InvalidInputException(
        field, "must be like dd/MM/yyyy, MM/dd/yyyy or yyyy/MM/dd, not " + Text.quoted(format));
  }

  public String format() {
    return format;
  }
}
