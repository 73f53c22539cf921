package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;

/**
 * How the value of a table that is loaded many times a day moves within a day, as plain data.
 *
 * <p>A curve has a point for each quarter of an hour. If the series grows, that is the part of the
 * day's growth that has come by then; otherwise, how far the value then is from the day's last.
 *
 * @param dayStart the second of the local day at which the business date changes
 * @param cadence the usual seconds between loads
 * @param margins for each hour of the business day, how far off a reading may be
 * @param idleHours a bit for each hour in which a load may add nothing
 * @param rebasedBy the factor by which a rebaseline moved the level, else 1
 * @param missing what recent faults left to catch up
 * @param excess what recent faults left to remove, as a negative
 */
public record IntradayForecast(
    boolean grows,
    int dayStart,
    int cadence,
    List<Float> workingDayCurve,
    List<Float> weekendCurve,
    List<Float> margins,
    int idleHours,
    LocalTime lastTime,
    double lastValue,
    double rebasedBy,
    double missing,
    double excess) {
  public IntradayForecast {
    workingDayCurve = List.copyOf(workingDayCurve);
    weekendCurve = List.copyOf(weekendCurve);
    margins = List.copyOf(margins);
  }

  /** Reads the day's curve between its points. */
  double progress(LocalDate day, double second) {
    List<Float> curve = Weekdays.isWeekend(day) ? weekendCurve : workingDayCurve;
    double place = Math.max(0, Math.min(curve.size() - 1, second / BusinessDayClock.QUARTER));
    double before = curve.get((int) place);
    return before + (place - (int) place) * (curve.get((int) Math.ceil(place)) - before);
  }
}
