package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The newest days on which something happened, and which of them recur from month to month. */
record MonthlyEvents(List<Event> events) {
  static final MonthlyEvents NONE = new MonthlyEvents(List.of());

  private static final int MAX_EVENTS = 14;
  private static final int MONTHS = 4;

  /** It may take a year for a date to fall on a day off. */
  private static final int MONTHS_OF_MOVES = 12;

  private static final double MONTH_DAYS = 30.44;

  /** A long weekend moves work by at most this many days. */
  private static final int MAX_MOVE = 4;

  /** What comes this many days early has still come. */
  private static final int EARLY_DAYS = 3;

  record Event(LocalDate day, double size) {
    /** The places in the month for which it may have been set. */
    long places() {
      return MonthPlaces.of(day)
          | MonthPlaces.ofDaysOffBeside(day, 1)
          | MonthPlaces.ofDaysOffBeside(day, -1);
    }
  }

  /**
   * The events of earlier months at one place, newest first, and the days on which the next may
   * come.
   *
   * @param months a bit for each month that had one, from the month before
   */
  record Recurrence(long place, List<Event> past, int months, LocalDate first, LocalDate last) {
    /** How many of so many months before had the event. */
    int timesIn(int count) {
      return Integer.bitCount(months & ((1 << count) - 1));
    }

    DoubleVector sizes() {
      return DoubleVector.of(past.size(), at -> past.get(at).size());
    }
  }

  /**
   * @param due whether the event has not come yet, and can come no later
   */
  record Match(Recurrence recurrence, boolean due) {}

  MonthlyEvents plus(LocalDate day, double size) {
    List<Event> newest =
        new ArrayList<>(events.subList(events.size() < MAX_EVENTS ? 0 : 1, events.size()));
    newest.add(new Event(day, size));
    return new MonthlyEvents(List.copyOf(newest));
  }

  /**
   * What most often happened at this day's place in earlier months.
   *
   * @param alike whether an older event is of one kind with the newest
   */
  @Nullable Match on(LocalDate day, BiPredicate<Event, Event> alike) {
    List<Recurrence> near = recurrencesNear(day, alike);
    Recurrence best =
        near.stream()
            .filter(it -> !day.isBefore(it.first()) && !day.isAfter(it.last()))
            .max(
                Comparator.comparingInt((Recurrence it) -> it.past().size())
                    .thenComparing(it -> (it.place() & MonthPlaces.EDGES) != 0)
                    .thenComparing(Recurrence::last))
            .orElse(null);
    if (best == null) {
      return null;
    }
    // The 1st on a Sunday and the 2nd both come on Monday, so the events may fit another place too.
    boolean fitsElsewhere =
        near.stream()
            .filter(it -> it.past().containsAll(best.past()))
            .anyMatch(it -> it.last().isAfter(day) || it.past().size() > best.past().size());
    return new Match(best, !fitsElsewhere && !anySince(best.first().minusDays(EARLY_DAYS)));
  }

  boolean anySince(LocalDate day) {
    return !events.isEmpty() && !events.get(events.size() - 1).day().isBefore(day);
  }

  private List<Recurrence> recurrencesNear(LocalDate day, BiPredicate<Event, Event> alike) {
    List<Event> candidates = new ArrayList<>();
    for (Event event : events) {
      long months = monthsBetween(event, day);
      double off = Weekdays.daysBetween(event.day(), day) - (double) months * MONTH_DAYS;
      if (months >= 1 && months <= MONTHS_OF_MOVES && Math.abs(off) <= 2 * MAX_MOVE) {
        candidates.add(0, event);
      }
    }
    long[] places = candidates.stream().mapToLong(Event::places).toArray();
    List<Recurrence> near = new ArrayList<>();
    for (int offset = -MAX_MOVE; offset <= MAX_MOVE && places.length > 0; offset++) {
      LocalDate date = day.plusDays(offset);
      for (long left = MonthPlaces.of(date); left != 0; left &= left - 1) {
        long place = Long.lowestOneBit(left);
        List<Event> past = new ArrayList<>();
        int months = 0;
        for (int at = 0; at < places.length; at++) {
          Event event = candidates.get(at);
          int month = 1 << (monthsBetween(event, day) - 1);
          if ((places[at] & place) != 0
              && (months & month) == 0
              && (past.isEmpty() || alike.test(event, past.get(0)))) {
            past.add(event);
            months |= month;
          }
        }
        if (!past.isEmpty() && monthsBetween(past.get(0), day) <= MONTHS) {
          near.add(recurrence(date, place, past, months));
        }
      }
    }
    return near;
  }

  /** Until a day off has shown which way the event moves, it may move either way or stay. */
  private static Recurrence recurrence(LocalDate date, long place, List<Event> past, int months) {
    boolean stays = false;
    boolean earlier = false;
    boolean later = false;
    for (Event event : past) {
      stays |= Weekdays.isWeekend(event.day());
      earlier |= (MonthPlaces.ofDaysOffBeside(event.day(), 1) & place) != 0;
      later |= (MonthPlaces.ofDaysOffBeside(event.day(), -1) & place) != 0;
    }
    boolean unknown = !stays && !earlier && !later;
    LocalDate first = stays ? date : MonthPlaces.weekday(date, 1);
    LocalDate last = stays ? date : MonthPlaces.weekday(date, -1);
    return new Recurrence(
        place,
        past.stream().filter(event -> monthsBetween(event, date) <= MONTHS).toList(),
        months,
        earlier || unknown ? MonthPlaces.workingDay(date, -1) : first,
        later || unknown ? MonthPlaces.workingDay(date, 1) : last);
  }

  private static long monthsBetween(Event event, LocalDate day) {
    return Math.round((double) Weekdays.daysBetween(event.day(), day) / MONTH_DAYS);
  }
}
