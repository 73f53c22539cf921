package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.math.DoubleVector;

/**
 * One day's readings, thinned to the last of each quarter of an hour.
 *
 * @param loads the quarters in which the value changed
 */
record IntradayReadings(
    DoubleVector seconds, DoubleVector values, int readings, int loads, int lastLoad) {
  static final IntradayReadings NONE =
      new IntradayReadings(DoubleVector.NONE, DoubleVector.NONE, 0, 0, -1);

  /** A curve has a point for each quarter of an hour, both ends of the day included. */
  static final int POINTS = BusinessDayClock.DAY / BusinessDayClock.QUARTER + 1;

  IntradayReadings plus(int second, double value, boolean changed) {
    int quarter = second / BusinessDayClock.QUARTER;
    boolean load = changed && quarter > lastLoad;
    int last = seconds.size() - 1;
    boolean replaces = last >= 0 && quarter <= (int) seconds.get(last) / BusinessDayClock.QUARTER;
    return new IntradayReadings(
        replaces ? seconds.with(last, Math.max(second, seconds.get(last))) : seconds.plus(second),
        replaces ? values.with(last, value) : values.plus(value),
        readings + 1,
        loads + (load ? 1 : 0),
        load ? quarter : lastLoad);
  }

  /** The usual seconds from one reading to the next. Needs two in different quarters. */
  double cadence() {
    int steps = seconds.size() - 1;
    double mean = (seconds.get(steps) - seconds.get(0)) / (readings - 1);
    double median = DoubleVector.of(steps, at -> seconds.get(at + 1) - seconds.get(at)).median();
    return mean < 2 * BusinessDayClock.QUARTER ? mean : median;
  }

  /**
   * The value at each point, on straight lines between readings.
   *
   * @param opening the value at {@code openingSecond}, which is before the day began
   */
  DoubleVector curve(double openingSecond, double opening) {
    return DoubleVector.of(
        POINTS,
        point -> {
          double second = (double) point * BusinessDayClock.QUARTER;
          int next = 0;
          while (next < seconds.size() && seconds.get(next) <= second) {
            next++;
          }
          if (next == seconds.size()) {
            return values.get(next - 1);
          }
          double from = next == 0 ? openingSecond : seconds.get(next - 1);
          double base = next == 0 ? opening : values.get(next - 1);
          return base + (values.get(next) - base) * (second - from) / (seconds.get(next) - from);
        });
  }
}
