package io.plimsoll.client.history;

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

/** The days that a piece of text could mean. A time of day is dropped, whatever its zone. */
final class DateSpellings {
  private static final int MAX_CHARACTERS = 80;
  private static final Pattern TIME =
      Pattern.compile(
          "(t|,? |,? at )(\\d{1,2}:\\d\\d(:\\d\\d)?|(?<=\\dt)\\d{6})([.,]\\d+)?( ?[ap]\\.?m\\.?)?"
              + "( ?[a-z]{1,5})?( ?[+-]\\d\\d?(:?\\d\\d)?)?$");
  private static final Pattern WEEKDAY =
      Pattern.compile("^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ");
  private static final Pattern ORDINAL = Pattern.compile("(?<=\\d)(st|nd|rd|th)\\b( of\\b)?");
  private static final Pattern PARTS =
      Pattern.compile(
          "(\\d{1,4}(?!\\d)|[a-z]++)[-/., 年]*+(\\d{1,2}(?!\\d)|[a-z]++)[-/., 月]*+(\\d{1,4})[.日]?");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final int lastYear;

  /** A year of two digits lies from 1970 to {@code lastYear}. */
  DateSpellings(int lastYear) {
    this.lastYear = lastYear;
  }

  /**
   * The day under each order that makes one. A spelling that leaves no doubt, such as 2026-03-04 or
   * 4 Mar 2026, has its day under every order.
   */
  Map<DateOrder, LocalDate> readings(String spelling) {
    Map<DateOrder, LocalDate> readings = new EnumMap<>(DateOrder.class);
    if (spelling.length() > MAX_CHARACTERS) {
      return readings;
    }
    String text = spelling.toLowerCase(Locale.ROOT);
    for (Pattern noise : List.of(TIME, WEEKDAY, ORDINAL)) {
      text = noise.matcher(text).replaceFirst("");
    }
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
    if (year.length() == 2 && (fullYear >= 70 || 2000 + fullYear <= lastYear)) {
      fullYear += fullYear >= 70 ? 1900 : 2000;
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
