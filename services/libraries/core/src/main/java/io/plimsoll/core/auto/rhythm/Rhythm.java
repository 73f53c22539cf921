package io.plimsoll.core.auto.rhythm;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.math.PublicHolidays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The days for which a table gets rows. */
public sealed interface Rhythm {
  boolean expects(LocalDate day);

  /** Such as "on weekdays". */
  String describe();

  /** How many expected days in a row may be empty by chance. */
  default int emptyDaysAllowed() {
    return 0;
  }

  /** The expected days after one, less the quiet ones, for a little over a year. */
  default Stream<LocalDate> after(LocalDate day, BusinessCalendar calendar) {
    return day.plusDays(1)
        .datesUntil(day.plusDays(400))
        .filter(it -> expects(it) && !calendar.isQuiet(it));
  }

  /** The first day after the newest with rows that chance cannot explain if it is empty too. */
  default Optional<LocalDate> firstRequiredAfter(LocalDate newest, BusinessCalendar calendar) {
    return after(newest, calendar).skip(emptyDaysAllowed()).findFirst();
  }

  /** Whether rows come on most of the expected days, so that a day's size means something. */
  default boolean isRegular() {
    return !equals(Weekly.NEVER) && emptyDaysAllowed() <= 3;
  }

  /**
   * Some days of each week.
   *
   * @param closedOn the calendars on whose holidays it gets no rows
   */
  record Weekly(Set<DayOfWeek> weekdays, int emptyDaysAllowed, Set<PublicHolidays> closedOn)
      implements Rhythm {
    /** Of a table that gets no rows, or whose rhythm is not known. */
    public static final Rhythm NEVER = new Weekly(Set.of(), 0, Set.of());

    public static final Set<DayOfWeek> WORKING_DAYS =
        Set.copyOf(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));

    @Override
    public boolean expects(LocalDate day) {
      return weekdays.contains(day.getDayOfWeek())
          && closedOn.stream().noneMatch(it -> it.includes(day));
    }

    @Override
    public String describe() {
      if (!isRegular()) {
        return "now and then";
      }
      if (weekdays.size() == DayOfWeek.values().length) {
        return "daily";
      }
      if (weekdays.size() == DayOfWeek.values().length - 1) {
        DayOfWeek closed = EnumSet.complementOf(EnumSet.copyOf(weekdays)).iterator().next();
        return "daily except for " + Wording.weekday(closed) + "s";
      }
      return weekdays.equals(WORKING_DAYS)
          ? "on weekdays"
          : weekdays.stream()
              .sorted()
              .map(it -> Wording.weekday(it) + "s")
              .collect(joining(", ", "on ", ""));
    }
  }

  /** Some days of each month. */
  record Monthly(List<MonthlyDay> days) implements Rhythm {
    @Override
    public boolean expects(LocalDate day) {
      YearMonth month = YearMonth.from(day);
      return Stream.of(month.minusMonths(1), month, month.plusMonths(1))
          .anyMatch(near -> days.stream().anyMatch(it -> it.in(near).equals(day)));
    }

    @Override
    public String describe() {
      return days.stream()
          .map(MonthlyDay::describe)
          .collect(joining(" and ", "on ", " of each month"));
    }
  }

  /** Every so many days, counted from one of them. */
  record FixedInterval(LocalDate anchor, int days) implements Rhythm {
    @Override
    public boolean expects(LocalDate day) {
      return ChronoUnit.DAYS.between(anchor, day) % days == 0;
    }

    @Override
    public String describe() {
      return "every " + days + " days";
    }
  }
}
