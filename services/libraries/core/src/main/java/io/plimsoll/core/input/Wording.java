package io.plimsoll.core.input;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.Locale;

/** Days, times and counts as sentences spell them. */
public final class Wording {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("EEE d MMM", Locale.ENGLISH);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);

  private Wording() {}

  /** Such as "Tue 6 Oct". */
  public static String day(LocalDate day) {
    return DAY.format(day);
  }

  public static String time(LocalDateTime time) {
    return TIME.format(time);
  }

  public static String weekday(DayOfWeek weekday) {
    return weekday.getDisplayName(TextStyle.FULL, Locale.ENGLISH);
  }

  public static String number(long number) {
    return Numbers.grouped(BigDecimal.valueOf(number));
  }

  /** Such as "1 row" or "1,200 rows". */
  public static String rows(long count) {
    return number(count) + (count == 1 ? " row" : " rows");
  }

  /** Whether a message holds a clause, whatever it has in place of the clause's full stop. */
  public static boolean says(String message, String clause) {
    return message.contains(
        clause.endsWith(".") ? clause.substring(0, clause.length() - 1) : clause);
  }

  /** Such as "480 to 590", or one number if they are the same. */
  public static String range(long min, long max) {
    return min == max ? number(min) : number(min) + " to " + number(max);
  }
}
