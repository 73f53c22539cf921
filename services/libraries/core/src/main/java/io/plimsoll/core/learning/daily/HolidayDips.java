package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.PublicHolidays;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.List;

/**
 * What a series did on public holidays, and so how much room the next ones get.
 *
 * @param seen for each calendar, the weight of its holidays that were read; recent ones weigh more
 * @param dipped the part of that weight on which the series dipped
 * @param depths how deep the newest dips were, on the series' scale
 * @param closures on how many nothing at all came
 */
record HolidayDips(DoubleVector seen, DoubleVector dipped, DoubleVector depths, int closures) {
  private static final List<PublicHolidays> CALENDARS = List.of(PublicHolidays.values());

  static final HolidayDips NONE =
      new HolidayDips(
          DoubleVector.zeros(CALENDARS.size()),
          DoubleVector.zeros(CALENDARS.size()),
          DoubleVector.NONE,
          0);

  /** About a year's holidays are remembered. */
  private static final double GAIN = 0.1;

  private static final int DEPTHS_KEPT = 4;

  /** A calendar is kept if this part of its holidays dip: few places close on all of them. */
  private static final double MIN_DIPPED_SHARE = 0.2;

  /** A dip is deeper than this on the scale, and than so many ordinary misses. */
  private static final double MIN_DEPTH = 0.15;

  private static final double MIN_DEPTH_IN_MISSES = 3;

  /** A holiday that no calendar lists looks like the quietest weekday, or a little quieter. */
  private static final double QUIETEST_DAY_FACTOR = 1.1;

  /** However quiet the weekends, any other day that loses half is more likely a fault. */
  private static final double MAX_UNLISTED_DROP = 0.55;

  private static final double YEAR_END_FACTOR = 2;

  /** Notes a load that was so far below its forecast. */
  HolidayDips plus(LocalDate day, double depth, double typicalMiss) {
    boolean dip = depth > Math.max(MIN_DEPTH, MIN_DEPTH_IN_MISSES * typicalMiss);
    return counted(day, dip, dip ? depths.plus(depth).last(DEPTHS_KEPT) : depths, closures);
  }

  HolidayDips plusEmpty(LocalDate day) {
    return counted(day, true, depths, closures + 1);
  }

  /** Where rows come on every day of the week, one empty holiday may have been a missed load. */
  boolean mayBeEmpty(LocalDate day, boolean closedAtWeekends) {
    return closures >= (closedAtWeekends ? 1 : 2) && isKept(day, false);
  }

  /**
   * The margins with room for a holiday. The rows of a period get none until two holidays have
   * dipped, since one may have been a fault. Other series get that of their weekends until their
   * holidays show that they need none.
   *
   * @param quietest how far the quietest open weekday lies below the day's forecast
   * @param sunday how far a Sunday lies above it
   */
  Margins widen(Margins margins, LocalDate day, MetricKind kind, double quietest, double sunday) {
    if (kind == MetricKind.PERIOD_ROWS && (depths.size() < 2 || !keepsAny())) {
      return margins;
    }
    double below =
        Math.max(margins.below(), Math.min(MAX_UNLISTED_DROP, QUIETEST_DAY_FACTOR * quietest));
    boolean holiday = isKept(day, true);
    // A load often brings the rows of the day before, and many people take that day off too.
    if (holiday || isKept(day.minusDays(1), false)) {
      below = Math.max(below, margins.below() + depths.span(quietest).max());
      if (PublicHolidays.isYearEnd(day)) {
        below = Math.max(below, YEAR_END_FACTOR * margins.below());
      }
    }
    return new Margins(below, margins.above() + (holiday ? Math.max(0, sunday) : 0));
  }

  /** Weekends tell no calendar from another, and an ordinary day at the year's end says little. */
  private HolidayDips counted(LocalDate day, boolean dip, DoubleVector newDepths, int newClosures) {
    if (!PublicHolidays.anyIncludes(day)) {
      return this;
    }
    DoubleVector newSeen = seen;
    DoubleVector newDipped = dipped;
    if (!Weekdays.isWeekend(day) && (dip || !PublicHolidays.isYearEnd(day))) {
      for (int at = 0; at < CALENDARS.size(); at++) {
        if (CALENDARS.get(at).includes(day)) {
          newSeen = newSeen.towards(at, 1, GAIN);
          newDipped = newDipped.towards(at, dip ? 1 : 0, GAIN);
        }
      }
    }
    return new HolidayDips(newSeen, newDipped, newDepths, newClosures);
  }

  /** Whether the day is a holiday of this series; {@code presumed} answers where none was read. */
  private boolean isKept(LocalDate day, boolean presumed) {
    if (PublicHolidays.isYearEnd(day)) {
      return keepsAny() || (presumed && seen.mean() == 0);
    }
    for (int at = 0; at < CALENDARS.size(); at++) {
      if ((seen.get(at) == 0 ? presumed || keepsAny() : keeps(at))
          && CALENDARS.get(at).includes(day)) {
        return true;
      }
    }
    return false;
  }

  private boolean keepsAny() {
    boolean any = false;
    for (int at = 0; at < CALENDARS.size(); at++) {
      any |= keeps(at);
    }
    return any;
  }

  private boolean keeps(int calendar) {
    return dipped.get(calendar) > MIN_DIPPED_SHARE * seen.get(calendar);
  }
}
