package io.plimsoll.core.spelling;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways to write a date or a time, and the days that a piece of text could mean. */
public final class DateSpellings {
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
  private static final String PART =
      "(\\d{4}|\\d\\d?|[a-z]{3,9})(?:st|nd|rd|th)?(?: of)?[-/., 年月]+";
  private static final String TIME_OF_DAY =
      "(\\d{1,2})(:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?)(?: ?([ap])\\.?m\\.?)?";
  private static final String ZONE =
      "(?: ?(?:utc|gmt)?([+-]\\d\\d?(?::?\\d\\d)?))?(?: ?\\[?([a-z]{1,5}|[a-z]+/[a-z_/]+)\\]?)?";

  /** Matches all of a date or a time in lower case. Its groups are the {@link #GROUPS}. */
  public static final String PATTERN =
      WEEKDAY
          + PART
          + PART
          + "(\\d{4}|\\d\\d?)[.日]?(?:(?:t|,? +|,? at )"
          + TIME_OF_DAY
          + ZONE
          + ")?";

  /** The date's three parts, the hour, the rest of the time, a or p, the offset and the zone. */
  public static final List<String> GROUPS =
      List.of("one", "two", "three", "hour", "rest", "half", "shift", "zone");

  /** The start of 20260304t060000z, which {@link #PATTERN} takes once it has its marks. */
  public static final String COMPACT = "^(\\d{4})(\\d\\d)(\\d\\d)t(\\d\\d)(\\d\\d)(\\d\\d)";

  /** A year of two digits is in the last century from this one on. */
  public static final int FIRST_SHORT_YEAR = 70;

  private static final int MAX_CHARACTERS = 80;
  private static final Pattern PARTS = Pattern.compile(PATTERN);
  private static final Pattern WITHOUT_MARKS = Pattern.compile(COMPACT);
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final int lastYear;

  /** A year of two digits lies from 1970 to {@code lastYear}. */
  public DateSpellings(int lastYear) {
    this.lastYear = lastYear;
  }

  /**
   * The day under each order that makes one. A spelling that leaves no doubt, such as 2026-03-04 or
   * 4 Mar 2026, has its day under every order. A time of day is dropped, whatever its zone.
   */
  public Map<DateOrder, LocalDate> readings(String spelling) {
    Map<DateOrder, LocalDate> readings = new EnumMap<>(DateOrder.class);
    if (spelling.length() > MAX_CHARACTERS) {
      return readings;
    }
    String text =
        WITHOUT_MARKS.matcher(spelling.toLowerCase(Locale.ROOT)).replaceFirst("$1-$2-$3t$4:$5:$6");
    if (text.length() == 8 && isNumber(text)) {
      text = divided(text);
    }
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      return readings;
    }
    String first = parts.group(1);
    String second = parts.group(2);
    String third = parts.group(3);
    for (DateOrder order : DateOrder.values()) {
      Optional<LocalDate> day =
          switch (evidentOrder(first, second).orElse(order)) {
            case DAY_FIRST -> day(third, second, first);
            case MONTH_FIRST -> day(third, first, second);
            case YEAR_FIRST -> day(first, second, third);
          };
      day.ifPresent(it -> readings.put(order, it));
    }
    return readings;
  }

  /** 20260304 or 04032026: no month is 19 or 20, so the place of the century tells them apart. */
  private static String divided(String digits) {
    boolean yearLast = digits.startsWith("19", 4) || digits.startsWith("20", 4);
    int first = yearLast ? 2 : 4;
    return String.join(
        "/",
        digits.substring(0, first),
        digits.substring(first, first + 2),
        digits.substring(first + 2));
  }

  private static Optional<DateOrder> evidentOrder(String first, String second) {
    if (!isNumber(first)) {
      return Optional.of(DateOrder.MONTH_FIRST);
    }
    if (first.length() == 4) {
      return Optional.of(DateOrder.YEAR_FIRST);
    }
    return isNumber(second) ? Optional.empty() : Optional.of(DateOrder.DAY_FIRST);
  }

  private Optional<LocalDate> day(String year, String month, String day) {
    if (!isNumber(year) || !isNumber(day) || day.length() > 2) {
      return Optional.empty();
    }
    int fullYear = Integer.parseInt(year);
    if (year.length() == 2 && (fullYear >= FIRST_SHORT_YEAR || 2000 + fullYear <= lastYear)) {
      fullYear += fullYear >= FIRST_SHORT_YEAR ? 1900 : 2000;
    } else if (year.length() != 4) {
      return Optional.empty();
    }
    try {
      return Optional.of(LocalDate.of(fullYear, monthNumber(month), Integer.parseInt(day)));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** Zero if it is no month. */
  private static int monthNumber(String text) {
    if (isNumber(text)) {
      return Integer.parseInt(text);
    }
    for (Month month : Month.values()) {
      if (text.length() >= 3 && month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static boolean isNumber(String text) {
    return DIGITS.matcher(text).matches();
  }
}
