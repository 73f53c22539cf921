package io.plimsoll.core.adaptive;

import java.time.LocalDate;

/**
 * Notices when alarms are a new normal, and remembers the old one for a while in case it returns.
 *
 * @param run the errors of the alarms in a row on one side
 * @param weekdayRuns for each weekday, how many weeks in a row it alarmed: negative for below
 * @param wayBack the step from the present level to the one before, or 0
 */
record Shifts(Doubles run, Doubles weekdayRuns, double wayBack, LocalDate wayBackUntil) {
  static final Shifts NONE = new Shifts(Doubles.NONE, Doubles.zeros(Week.DAYS), 0, LocalDate.MIN);

  /** Longer than an outage over a long weekend. */
  static final int LASTING_DAYS = 4;

  private static final int LASTING_WEEKS = 3;
  private static final int WAY_BACK_DAYS = 10;

  static Shifts after(LocalDate day, double step) {
    return new Shifts(Doubles.NONE, NONE.weekdayRuns, -step, day.plusDays(WAY_BACK_DAYS));
  }

  Shifts alarmed(LocalDate day, double error) {
    int weekday = Week.position(day);
    double weeks = weekdayRuns.get(weekday) * error > 0 ? weekdayRuns.get(weekday) : 0;
    return new Shifts(
        (run.mean() * error > 0 ? run : Doubles.NONE).plus(error),
        weekdayRuns.with(weekday, weeks + Math.signum(error)),
        wayBack,
        wayBackUntil);
  }

  Shifts passed(LocalDate day) {
    return new Shifts(Doubles.NONE, weekdayRuns.with(Week.position(day), 0), wayBack, wayBackUntil);
  }

  boolean levelHasMoved() {
    return run.size() >= LASTING_DAYS;
  }

  boolean weekdayHasMoved(LocalDate day) {
    return Math.abs(weekdayRuns.get(Week.position(day))) >= LASTING_WEEKS;
  }

  double wayBackOn(LocalDate day) {
    return day.isAfter(wayBackUntil) ? 0 : wayBack;
  }
}
