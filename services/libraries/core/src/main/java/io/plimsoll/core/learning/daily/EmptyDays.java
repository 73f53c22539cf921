package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The days on which nothing came, to tell a closed day from a missed load.
 *
 * @param weeks for each weekday, a bit for each of its newest readings, set if that was empty
 * @param emptyStreak the empty days in a row on which something was due
 */
record EmptyDays(List<Integer> weeks, int emptyStreak, LocalDate lastDay) {
  static final EmptyDays NONE =
      new EmptyDays(Collections.nCopies(Weekdays.DAYS, 0), 0, LocalDate.MIN);

  private static final int EIGHT_WEEKS = 0xFF;
  private static final int THREE_WEEKS = 0b111;

  /** An outage longer than this says nothing about the weekdays that it covers. */
  private static final int MAX_LEARNED_STREAK = 2;

  /** This many empty days in eight weeks are a pattern; fewer may all have been faults. */
  private static final int OFTEN_ON_A_WEEKDAY = 3;

  private static final int OFTEN_ON_ANY_DAY = 8;

  EmptyDays plus(LocalDate day, boolean empty) {
    if (!day.isAfter(lastDay)) {
      return this;
    }
    int longer = !empty ? 0 : mayBeEmpty(day) ? emptyStreak : emptyStreak + 1;
    if (longer > MAX_LEARNED_STREAK) {
      return new EmptyDays(weeks, longer, day);
    }
    return recorded(day, empty, longer);
  }

  /** Takes a day at face value, as the first days must be. */
  EmptyDays seededWith(LocalDate day, boolean empty) {
    return recorded(day, empty, 0);
  }

  /** Accepts that nothing comes any more. */
  EmptyDays allClosed() {
    return new EmptyDays(Collections.nCopies(Weekdays.DAYS, THREE_WEEKS), 0, lastDay);
  }

  /** Whether the weekday was empty the last two times, or three times in the last four. */
  boolean isClosed(int weekday) {
    int bits = weeks.get(weekday);
    return (bits & 0b11) == 0b11 || Integer.bitCount(bits & 0b1111) >= 3;
  }

  boolean isClosedAtWeekends() {
    return isClosed(Weekdays.SUNDAY - 1) || isClosed(Weekdays.SUNDAY);
  }

  /** Whether nothing comes on most weekdays. */
  boolean isMostlyClosed() {
    int closed = 0;
    for (int weekday = 0; weekday < Weekdays.DAYS; weekday++) {
      closed += isClosed(weekday) ? 1 : 0;
    }
    return 2 * closed > Weekdays.DAYS;
  }

  boolean mayBeEmpty(LocalDate day) {
    int weekday = Weekdays.position(day);
    return isClosed(weekday)
        || Integer.bitCount(weeks.get(weekday)) >= OFTEN_ON_A_WEEKDAY
        || onOpenDays() >= OFTEN_ON_ANY_DAY;
  }

  /** How many of the newest readings were empty, closed weekdays aside. */
  int onOpenDays() {
    int count = 0;
    for (int weekday = 0; weekday < Weekdays.DAYS; weekday++) {
      count += isClosed(weekday) ? 0 : Integer.bitCount(weeks.get(weekday));
    }
    return count;
  }

  private EmptyDays recorded(LocalDate day, boolean empty, int newEmptyStreak) {
    List<Integer> changed = new ArrayList<>(weeks);
    int weekday = Weekdays.position(day);
    changed.set(weekday, ((weeks.get(weekday) << 1) | (empty ? 1 : 0)) & EIGHT_WEEKS);
    return new EmptyDays(changed, newEmptyStreak, day);
  }
}
