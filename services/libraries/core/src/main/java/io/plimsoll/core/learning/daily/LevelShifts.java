package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;

/**
 * Notices when alarms are a new normal, and remembers the old one for a while in case it returns.
 *
 * @param run the errors of the alarms in a row on one side
 * @param weekdayRuns for each weekday, how many weeks in a row it alarmed: negative for below
 * @param reversion the step from the present level to the one before, or 0
 */
public record LevelShifts(
    DoubleVector run, DoubleVector weekdayRuns, double reversion, LocalDate reversionUntil) {
  static final LevelShifts NONE =
      new LevelShifts(DoubleVector.NONE, DoubleVector.zeros(Weekdays.DAYS), 0, LocalDate.MIN);

  /** Longer than an outage over a long weekend. */
  public static final int CONFIRMATION_DAYS = 4;

  private static final int CONFIRMATION_WEEKS = 3;
  private static final int REVERSION_DAYS = 10;

  static LevelShifts after(LocalDate day, double step) {
    return new LevelShifts(
        DoubleVector.NONE, NONE.weekdayRuns, -step, day.plusDays(REVERSION_DAYS));
  }

  LevelShifts alarmed(LocalDate day, double error) {
    int weekday = Weekdays.position(day);
    double weeks = weekdayRuns.get(weekday) * error > 0 ? weekdayRuns.get(weekday) : 0;
    return new LevelShifts(
        (run.mean() * error > 0 ? run : DoubleVector.NONE).plus(error),
        weekdayRuns.with(weekday, weeks + Math.signum(error)),
        reversion,
        reversionUntil);
  }

  LevelShifts passed(LocalDate day) {
    return new LevelShifts(
        DoubleVector.NONE, weekdayRuns.with(Weekdays.position(day), 0), reversion, reversionUntil);
  }

  boolean levelHasMoved() {
    return run.size() >= CONFIRMATION_DAYS;
  }

  boolean weekdayHasMoved(LocalDate day) {
    return Math.abs(weekdayRuns.get(Weekdays.position(day))) >= CONFIRMATION_WEEKS;
  }

  double reversionOn(LocalDate day) {
    return day.isAfter(reversionUntil) ? 0 : reversion;
  }
}
