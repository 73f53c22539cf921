package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.daily.DailyModel;
import io.plimsoll.core.learning.daily.LevelShifts;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.Weekdays;

/**
 * The course of a day, learned from finished days that held several loads.
 *
 * @param busyDays a bit for each of the newest days with a load, set if it had several
 * @param disturbedDays the days in a row that held an alarm
 */
public record IntradaySeasonality(
    boolean grows,
    BusinessDayClock clock,
    IntradayCurve workingDay,
    IntradayCurve weekend,
    double cadence,
    int busyDays,
    int disturbedDays) {
  private static final int LAST_WEEK_MASK = 0x7F;

  /** A rerun now and then does not make a table one that is loaded many times a day. */
  private static final int MIN_BUSY_DAYS = 5;

  private static final double CADENCE_GAIN = 0.25;

  static IntradaySeasonality none(boolean grows, BusinessDayClock clock) {
    return new IntradaySeasonality(grows, clock, IntradayCurve.NONE, IntradayCurve.NONE, 0, 0, 0);
  }

  IntradaySeasonality withClock(BusinessDayClock other) {
    return new IntradaySeasonality(
        grows, other, workingDay, weekend, cadence, busyDays, disturbedDays);
  }

  public boolean isKnown() {
    return Integer.bitCount(busyDays) >= MIN_BUSY_DAYS && workingDay.or(weekend).days() > 0;
  }

  /** Whether alarms have gone on for so long that they must be a new normal. */
  boolean hasChanged() {
    return disturbedDays >= LevelShifts.CONFIRMATION_DAYS - 1;
  }

  /** Learns a finished day, which followed the reading {@code before}. */
  IntradaySeasonality plus(
      Observation before,
      Observation close,
      IntradayReadings readings,
      DailyModel model,
      boolean disturbed) {
    if (readings.loads() == 0 || close.label() == ReadingLabel.QUIET) {
      return this;
    }
    boolean busy = readings.loads() > 1;
    int newBusyDays = ((busyDays << 1) | (busy ? 1 : 0)) & LAST_WEEK_MASK;
    int newDisturbedDays = disturbed ? disturbedDays + 1 : 0;
    double growth = close.value() - before.value();
    if (!busy
        || (disturbed && !hasChanged())
        || (grows && (growth <= 0 || model.limitsOn(close.day()).daysCovered() > 1))) {
      return new IntradaySeasonality(
          grows, clock, workingDay, weekend, cadence, newBusyDays, newDisturbedDays);
    }
    double opened = clock.second(before.time()) - (double) BusinessDayClock.DAY;
    double size = Math.max(model.limitsOn(close.day()).size(), Math.abs(close.value()));
    DoubleVector dayCurve =
        grows
            ? readings.curve(opened, before.value()).map(value -> (value - before.value()) / growth)
            : readings
                .curve(opened, readings.values().get(0))
                .map(value -> (value - close.value()) / size);
    boolean atWeekend = Weekdays.isWeekend(close.day());
    return new IntradaySeasonality(
        grows,
        clock,
        atWeekend ? workingDay : workingDay.plus(dayCurve),
        atWeekend ? weekend.plus(dayCurve) : weekend,
        cadence + (cadence == 0 ? 1 : CADENCE_GAIN) * (readings.cadence() - cadence),
        newBusyDays,
        newDisturbedDays);
  }
}
