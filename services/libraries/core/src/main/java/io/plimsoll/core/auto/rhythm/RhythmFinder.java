package io.plimsoll.core.auto.rhythm;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.learning.math.PublicHolidays;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a rhythm in the days for which a table has had rows. It looks no further than the newest of
 * them, so that a table which has stopped is not taken for one that is often empty.
 */
public final class RhythmFinder {
  /** The rows of a day on which the table was not read, and whose growth is therefore not known. */
  public static final long UNKNOWN = -1;

  private static final int WEEKS = 8;
  private static final int MONTHS = 6;
  private static final int DAYS_FOR_CHANCE = 120;

  /**
   * A weekday must have had rows this often, and the weekdays must explain this much of the days.
   */
  private static final double MOSTLY = 0.6;

  /**
   * A rule for the month must hold in this share of the months, and explain as much of the days.
   */
  private static final double NEARLY_ALWAYS = 0.8;

  /** Empty days that are more frequent than this are no faults. */
  private static final double OFTEN_EMPTY = 0.15;

  /** A run of empty days alarms once chance makes it rarer than this. */
  private static final double UNLIKELY = 0.012;

  private static final double UNLIKELY_IF_IRREGULAR = 0.001;
  private static final int LONGEST_SILENCE = 45;

  private final NavigableMap<LocalDate, Long> rows;
  private final NavigableSet<LocalDate> loaded = new TreeSet<>();
  private final BusinessCalendar calendar;

  private RhythmFinder(NavigableMap<LocalDate, Long> rows, BusinessCalendar calendar) {
    this.rows = rows;
    this.calendar = calendar;
    rows.forEach(
        (day, count) -> {
          if (count > 0) {
            loaded.add(day);
          }
        });
  }

  /** A day that is absent had no rows. */
  public static Rhythm find(NavigableMap<LocalDate, Long> rows, BusinessCalendar calendar) {
    RhythmFinder finder = new RhythmFinder(rows, calendar);
    return finder.loaded.size() < 2
        ? Rhythm.Weekly.NEVER
        : finder
            .weekly()
            .or(finder::monthly)
            .or(finder::fixedInterval)
            .orElseGet(finder::irregular);
  }

  private Optional<Rhythm> weekly() {
    List<LocalDate> days = newest(WEEKS * Weekdays.DAYS);
    boolean unbroken =
        days.stream().allMatch(day -> loaded.contains(day) || Weekdays.isWeekend(day));
    Set<DayOfWeek> open = EnumSet.noneOf(DayOfWeek.class);
    for (DayOfWeek weekday : DayOfWeek.values()) {
      List<Boolean> weeks =
          days.stream().filter(day -> day.getDayOfWeek() == weekday).map(loaded::contains).toList();
      long withRows = Collections.frequency(weeks, true);
      // A young table that has missed no working day is taken to have them all.
      boolean presumed =
          unbroken
              && withRows == weeks.size()
              && (withRows > 0 || Rhythm.Weekly.WORKING_DAYS.contains(weekday));
      boolean steady =
          withRows >= 2
              && (weeks.get(0) || weeks.get(1))
              && (withRows >= MOSTLY * weeks.size()
                  || !weeks.subList(0, Math.min(3, weeks.size())).contains(false));
      if (presumed || steady) {
        open.add(weekday);
      }
    }
    List<LocalDate> lately = newest(3 * Weekdays.DAYS).stream().filter(loaded::contains).toList();
    if (open.isEmpty() || share(lately, day -> open.contains(day.getDayOfWeek())) < MOSTLY) {
      return Optional.empty();
    }
    Set<PublicHolidays> closed = closedOn(open);
    return Optional.of(
        new Rhythm.Weekly(open, emptyDaysAllowed(new Rhythm.Weekly(open, 0, closed)), closed));
  }

  private Set<PublicHolidays> closedOn(Set<DayOfWeek> open) {
    List<LocalDate> holidays =
        newest(Integer.MAX_VALUE).stream()
            .filter(day -> open.contains(day.getDayOfWeek()) && PublicHolidays.anyIncludes(day))
            // Many who close on holidays work between Christmas and the new year.
            .filter(
                day ->
                    !PublicHolidays.isYearEnd(day)
                        || !loaded.contains(day)
                        || day.getDayOfYear() == 1
                        || day.getDayOfMonth() == 25)
            .toList();
    Set<PublicHolidays> closed = EnumSet.noneOf(PublicHolidays.class);
    for (PublicHolidays country : PublicHolidays.values()) {
      if (share(holidays.stream().filter(country::includes).toList(), day -> !loaded.contains(day))
          >= 0.5) {
        closed.add(country);
      }
    }
    return closed;
  }

  /** A large table's few empty days were faults. A table of a few rows a day has them by chance. */
  private int emptyDaysAllowed(Rhythm rhythm) {
    List<LocalDate> expected = newest(DAYS_FOR_CHANCE).stream().filter(rhythm::expects).toList();
    double empty = share(expected, day -> !loaded.contains(day));
    LongSummaryStatistics sizes =
        expected.stream()
            .filter(loaded::contains)
            .limit(30)
            .mapToLong(day -> rows.getOrDefault(day, 0L))
            .summaryStatistics();
    if (sizes.getMin() <= 3 && sizes.getMax() > sizes.getMin() && sizes.getAverage() < 12) {
      return allowedRun(
          Math.max(empty, expected.size() < 40 ? 1.0 / (expected.size() + 2) : 0),
          empty > OFTEN_EMPTY ? UNLIKELY_IF_IRREGULAR : UNLIKELY);
    }
    boolean steadyLately = expected.stream().limit(21).allMatch(loaded::contains);
    long emptyDays = Math.round(empty * expected.size());
    return empty > OFTEN_EMPTY && emptyDays > 3 && !steadyLately
        ? allowedRun(empty, UNLIKELY_IF_IRREGULAR)
        : 0;
  }

  private Optional<Rhythm> monthly() {
    LocalDate last = loaded.last();
    LocalDate first = requireNonNull(loaded.ceiling(last.minusMonths(MONTHS)));
    Set<LocalDate> unexplained = new HashSet<>(loaded.tailSet(first));
    int all = unexplained.size();
    List<MonthlyDay> chosen = new ArrayList<>();
    while (chosen.size() < 4 && all <= 4 * (MONTHS + 1)) {
      List<LocalDate> best = List.of();
      MonthlyDay bestRule = null;
      for (MonthlyDay rule : MonthlyDay.all()) {
        List<LocalDate> due =
            IntStream.rangeClosed(-1, MONTHS + 1)
                .mapToObj(back -> rule.in(YearMonth.from(last).minusMonths(back)))
                .filter(day -> !day.isBefore(first) && !day.isAfter(last))
                .toList();
        List<LocalDate> met = due.stream().filter(unexplained::contains).toList();
        if (met.size() >= 2
            && met.size() >= NEARLY_ALWAYS * due.size()
            && met.size() > best.size()) {
          best = met;
          bestRule = rule;
        }
      }
      if (bestRule == null) {
        break;
      }
      chosen.add(bestRule);
      best.forEach(unexplained::remove);
    }
    chosen.sort(Comparator.comparing(rule -> rule.in(YearMonth.from(last))));
    return !chosen.isEmpty() && all - unexplained.size() >= NEARLY_ALWAYS * all
        ? Optional.of(new Rhythm.Monthly(chosen))
        : Optional.empty();
  }

  private Optional<Rhythm> fixedInterval() {
    List<Long> gaps = gaps().stream().limit(5).toList();
    long gap = gaps.get(0);
    return gap > 1 && Collections.frequency(gaps, gap) >= Math.max(3, gaps.size() - 1)
        ? Optional.of(new Rhythm.FixedInterval(loaded.last(), (int) gap))
        : Optional.empty();
  }

  private Rhythm irregular() {
    List<LocalDate> days = newest(DAYS_FOR_CHANCE);
    long withRows = days.stream().filter(loaded::contains).count();
    if (withRows < 8) {
      return Rhythm.Weekly.NEVER;
    }
    long longest = Collections.max(gaps().subList(0, (int) withRows - 1));
    long allowed =
        Math.max(
            2 * longest, allowedRun(1 - (double) withRows / days.size(), UNLIKELY_IF_IRREGULAR));
    return allowed > LONGEST_SILENCE
        ? Rhythm.Weekly.NEVER
        : new Rhythm.Weekly(EnumSet.allOf(DayOfWeek.class), (int) allowed, Set.of());
  }

  /** The days from each day with rows to the next, newest first. */
  private List<Long> gaps() {
    List<LocalDate> days = List.copyOf(loaded.descendingSet());
    return IntStream.range(1, days.size())
        .mapToObj(at -> Weekdays.daysBetween(days.get(at), days.get(at - 1)))
        .toList();
  }

  /** Of so many days back from the newest with rows, those that tell anything. */
  private List<LocalDate> newest(int count) {
    return Stream.iterate(
            loaded.last(), day -> !day.isBefore(loaded.first()), day -> day.minusDays(1))
        .limit(count)
        .filter(day -> rows.getOrDefault(day, 0L) != UNKNOWN && !calendar.isQuiet(day))
        .toList();
  }

  private static int allowedRun(double chanceOfEmpty, double unlikely) {
    return chanceOfEmpty == 0
        ? 0
        : (int)
            Math.min(
                LONGEST_SILENCE + 1, Math.log(unlikely) / Math.log(Math.min(0.99, chanceOfEmpty)));
  }

  private static double share(List<LocalDate> days, Predicate<LocalDate> test) {
    return days.isEmpty() ? 0 : (double) days.stream().filter(test).count() / days.size();
  }
}
