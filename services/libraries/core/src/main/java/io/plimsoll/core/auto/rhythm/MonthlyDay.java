package io.plimsoll.core.auto.rhythm;

import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A rule that picks one day of each month. */
public sealed interface MonthlyDay {
  /** As a number, it stands for the last day of any month. */
  int LAST = 31;

  /** The day, which a weekend can move into a neighbouring month. */
  LocalDate in(YearMonth month);

  String describe();

  /** Every rule, the plainest first. */
  static List<MonthlyDay> all() {
    List<MonthlyDay> all = new ArrayList<>();
    for (int step : new int[] {0, 1, -1}) {
      IntStream.concat(IntStream.of(1, LAST), IntStream.range(2, LAST))
          .forEach(number -> all.add(new Numbered(number, step)));
    }
    for (int week : new int[] {1, 2, 3, 4, -1}) {
      Stream.of(DayOfWeek.values()).forEach(weekday -> all.add(new NthWeekday(week, weekday)));
    }
    return all;
  }

  private static String ordinal(int number) {
    int unit = number / 10 == 1 ? 0 : number % 10;
    return number + (unit >= 1 && unit <= 3 ? List.of("st", "nd", "rd").get(unit - 1) : "th");
  }

  /**
   * A day by its number.
   *
   * @param weekendStep 1 or -1 if on a weekend it moves to the next or the previous working day
   */
  record Numbered(int number, int weekendStep) implements MonthlyDay {
    @Override
    public LocalDate in(YearMonth month) {
      LocalDate day = month.atDay(Math.min(number, month.lengthOfMonth()));
      while (weekendStep != 0 && Weekdays.isWeekend(day)) {
        day = day.plusDays(weekendStep);
      }
      return day;
    }

    @Override
    public String describe() {
      String day = number == LAST ? "the last day" : "the " + ordinal(number);
      return weekendStep == 0
          ? day
          : day + " (or the working day " + (weekendStep > 0 ? "after)" : "before)");
    }
  }

  /** Such as the first Monday. The week -1 is the last. */
  record NthWeekday(int week, DayOfWeek weekday) implements MonthlyDay {
    @Override
    public LocalDate in(YearMonth month) {
      return month.atDay(1).with(TemporalAdjusters.dayOfWeekInMonth(week, weekday));
    }

    @Override
    public String describe() {
      return "the " + (week < 0 ? "last" : ordinal(week)) + " " + Wording.weekday(weekday);
    }
  }
}
