package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;

/**
 * Notices when alarms are a new normal, and remembers the old one for a while in case it returns.
 *
 * @param run the errors of the alarms in a row on one side
 * @param weekdayRuns for each weekday, how many weeks in a row it alarmed: negative for below
 * @param wayBack the step from the present level to the one before, or 0
 */
public record LevelShifts(
    DoubleVector run, DoubleVector weekdayRuns, double wayBack, LocalDate wayBackUntil) {
  static final LevelShifts NONE =
      new LevelShifts(DoubleVector.NONE, DoubleVector.zeros(Weekdays.DAYS), 0, LocalDate.MIN);

  /** Longer than an outage over a long weekend. */
  public static final int LASTING_DAYS = 4;

  private static final int LASTING_WEEKS = 3;
  private static final int WAY_BACK_DAYS = 10;

  static LevelShifts after(LocalDate day, double step) {
    return new LevelShifts(DoubleVector.NONE, NONE.weekdayRuns, -step, day.plusDays(WAY_BACK_DAYS));
  }

  LevelShifts alarmed(LocalDate day, double error) {
    int weekday = Weekdays.position(day);
    double weeks = weekdayRuns.get(weekday) * error > 0 ? weekdayRuns.get(weekday) : 0;
    return new LevelShifts(
        (run.mean() * error > 0 ? run : DoubleVector.NONE).plus(error),
        weekdayRuns.with(weekday, weeks + Math.signum(error)),
        wayBack,
        wayBackUntil);
  }

  LevelShifts passed(LocalDate day) {
    return new LevelShifts(
        DoubleVector.NONE, weekdayRuns.with(Weekdays.position(day), 0), wayBack, wayBackUntil);
  }

  boolean levelHasMoved() {
    return run.size() >= LASTING_DAYS;
  }

  boolean weekdayHasMoved(LocalDate day) {
    return Math.abs(weekdayRuns.get(Weekdays.position(day))) >= LASTING_WEEKS;
  }

  double wayBackOn(LocalDate day) {
    return day.isAfter(wayBackUntil) ? 0 : wayBack;
  }
}
