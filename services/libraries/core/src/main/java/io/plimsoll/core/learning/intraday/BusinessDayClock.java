package io.plimsoll.core.learning.intraday;

import java.time.LocalTime;

/**
 * Counts the seconds of a business day, which need not begin at midnight.
 *
 * @param start the second of the local day at which the business date changes
 */
record BusinessDayClock(int start) {
  static final BusinessDayClock MIDNIGHT = new BusinessDayClock(0);

  static final int HOURS = 24;
  static final int HOUR = 3600;
  static final int QUARTER = HOUR / 4;
  static final int DAY = HOURS * HOUR;

  /** A clock whose day begins halfway from one day's last reading to the next day's first. */
  static BusinessDayClock between(LocalTime last, LocalTime first) {
    int pause = Math.floorMod(first.toSecondOfDay() - last.toSecondOfDay(), DAY);
    return new BusinessDayClock(
        Math.floorMod(first.toSecondOfDay() - Math.max(pause, QUARTER) / 2, DAY));
  }

  int second(LocalTime time) {
    return Math.floorMod(time.toSecondOfDay() - start, DAY);
  }

  int hour(LocalTime time) {
    return second(time) / HOUR;
  }
}
