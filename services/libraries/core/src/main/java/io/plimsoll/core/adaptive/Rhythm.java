package io.plimsoll.core.adaptive;

/**
 * The course of a day, learned from finished days that held several loads.
 *
 * @param busyDays a bit for each of the newest days with a load, set if it had several
 * @param troubledDays the days in a row that held an alarm
 */
record Rhythm(
    boolean grows,
    DayClock clock,
    Curve workingDay,
    Curve weekend,
    double cadence,
    int busyDays,
    int troubledDays) {
  private static final int LAST_SEVEN = 0x7F;

  /** A rerun now and then does not make a table one that is loaded many times a day. */
  private static final int MOST_OF_SEVEN = 5;

  private static final double CADENCE_GAIN = 0.25;

  static Rhythm none(boolean grows, DayClock clock) {
    return new Rhythm(grows, clock, Curve.NONE, Curve.NONE, 0, 0, 0);
  }

  Rhythm by(DayClock other) {
    return new Rhythm(grows, other, workingDay, weekend, cadence, busyDays, troubledDays);
  }

  boolean isKnown() {
    return Integer.bitCount(busyDays) >= MOST_OF_SEVEN && workingDay.or(weekend).days() > 0;
  }

  /** Whether alarms have gone on for so long that they must be a new normal. */
  boolean hasChanged() {
    return troubledDays >= Shifts.LASTING_DAYS - 1;
  }

  /** Learns a finished day, which followed the reading {@code before}. */
  Rhythm plus(
      Observation before, Observation close, Trace trace, DailyModel model, boolean troubled) {
    if (trace.loads() == 0 || close.mark() == Mark.QUIET) {
      return this;
    }
    boolean busy = trace.loads() > 1;
    int votes = ((busyDays << 1) | (busy ? 1 : 0)) & LAST_SEVEN;
    int trouble = troubled ? troubledDays + 1 : 0;
    double growth = close.value() - before.value();
    if (!busy
        || (troubled && !hasChanged())
        || (grows && (growth <= 0 || model.limitsOn(close.day()).daysCovered() > 1))) {
      return new Rhythm(grows, clock, workingDay, weekend, cadence, votes, trouble);
    }
    double opened = clock.second(before.time()) - (double) DayClock.DAY;
    double size = Math.max(model.limitsOn(close.day()).size(), Math.abs(close.value()));
    Doubles course =
        grows
            ? trace.curve(opened, before.value()).map(value -> (value - before.value()) / growth)
            : trace
                .curve(opened, trace.values().get(0))
                .map(value -> (value - close.value()) / size);
    boolean atWeekend = Week.isWeekend(close.day());
    return new Rhythm(
        grows,
        clock,
        atWeekend ? workingDay : workingDay.plus(course),
        atWeekend ? weekend.plus(course) : weekend,
        cadence + (cadence == 0 ? 1 : CADENCE_GAIN) * (trace.cadence() - cadence),
        votes,
        trouble);
  }
}
