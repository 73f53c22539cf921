package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.ValueScale;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.List;

/**
 * How far the forecast misses, on the series' scale.
 *
 * @param errors the newest misses, faults included, so that a series which turns wild is believed
 * @param typical the size of an ordinary miss
 * @param weekdays each weekday's misses, as a multiple of the ordinary one
 * @param recent the misses of the last few days
 * @param points the newest days that passed
 */
record ForecastErrors(
    DoubleVector errors,
    double typical,
    DoubleVector weekdays,
    double recent,
    DoubleVector points) {
  /** Ten weeks of errors give a standard deviation, and the last seven say what is ordinary. */
  private static final int ERRORS_KEPT = 70;

  private static final int TYPICAL_ERRORS = 49;

  /** Two weeks of days say where the series has been. */
  private static final int POINTS_KEPT = 14;

  /** Low enough to ignore a few faults, high enough to feel a heavy tail. */
  private static final double TYPICAL_QUANTILE = 0.7;

  /** No miss counts as more than this many ordinary ones. */
  private static final double MAX_ERROR_RATIO = 4;

  /** A weekday is remembered for about ten weeks, and "lately" is two or three days. */
  private static final double WEEKDAY_GAIN = 0.1;

  private static final double RECENT_GAIN = 0.4;

  /** How much each sign of a hard day counts, as a power of its ratio to the ordinary miss. */
  private static final double WEEKDAY_POWER = 0.35;

  private static final double RECENT_POWER = 0.3;
  private static final double SPREAD_POWER = 0.3;
  private static final double RANGE_POWER = 0.15;

  /** This part of the misses, at each end, tells how far a series goes in that direction. */
  private static final double TAIL_SHARE = 0.1;

  /** Added to each ratio, so that one sign near zero cannot close the band. */
  private static final double RATIO_OFFSET = 0.25;

  /** A miss estimated from n errors is raised by this many n-ths. */
  private static final double SMALL_SAMPLE_CORRECTION = 4;

  private static final double DEVIATION_CORRECTION = 2;

  /** A miss of more than this many ordinary ones is no part of the standard deviation. */
  private static final double FAULT_RATIO = 3.3;

  /** A smaller miss comes from rounding. */
  private static final double EXACT = 1e-6;

  /** Starts from the differences between the first days and the same weekdays a week later. */
  static ForecastErrors seeded(List<DailyAmount> amounts, ValueScale scale) {
    DoubleVector differences = DoubleVector.NONE;
    for (int later = 1; later < amounts.size(); later++) {
      int weekday = Weekdays.position(amounts.get(later).day());
      int earlier = later - 1;
      while (earlier >= 0 && Weekdays.position(amounts.get(earlier).day()) != weekday) {
        earlier--;
      }
      if (earlier >= 0 || amounts.size() <= Weekdays.DAYS) {
        double before = scale.of(amounts.get(earlier >= 0 ? earlier : later - 1).size());
        differences = differences.plus(scale.of(amounts.get(later).size()) - before);
      }
    }
    double typical = typicalAmong(differences);
    return new ForecastErrors(
        differences, typical, DoubleVector.of(Weekdays.DAYS, day -> 1), typical, DoubleVector.NONE);
  }

  /** A plain fault must not make the next day's band wider, so it leaves the recent signs alone. */
  ForecastErrors plus(LocalDate day, double point, double error, boolean fault) {
    double size = Math.min(Math.abs(error), MAX_ERROR_RATIO * typical);
    DoubleVector newest = errors.plus(error).last(ERRORS_KEPT);
    return new ForecastErrors(
        newest,
        typicalAmong(newest),
        weekdays.towards(Weekdays.position(day), typical > 0 ? size / typical : 1, WEEKDAY_GAIN),
        fault ? recent : recent + RECENT_GAIN * (size - recent),
        fault ? points : points.plus(point).last(POINTS_KEPT));
  }

  ForecastErrors shifted(double step) {
    return new ForecastErrors(errors, typical, weekdays, recent, points.map(point -> point + step));
  }

  /**
   * The misses to reckon with below and above a forecast. They are larger on an erratic weekday,
   * after a few bad days, when the smoothers disagree, and towards where the series has just been.
   */
  Margins around(double centre, LocalDate day, double spread) {
    if (typical == 0) {
      return new Margins(0, 0);
    }
    double errorScale =
        typical
            * (1 + SMALL_SAMPLE_CORRECTION / (Math.min(TYPICAL_ERRORS, errors.size()) + 1))
            * StrictMath.pow(weekdays.get(Weekdays.position(day)) / weekdays.mean(), WEEKDAY_POWER)
            * scaleFactor(recent, RECENT_POWER)
            * scaleFactor(spread, SPREAD_POWER);
    NumberInterval range = points.span(centre);
    return new Margins(
        errorScale * scaleFactor(centre - range.min(), RANGE_POWER),
        errorScale * scaleFactor(range.max() - centre, RANGE_POWER));
  }

  /** Less room below for a series that spikes and seldom dips, and more for one that often dips. */
  Margins skewed(Margins misses) {
    if (typical == 0) {
      return misses;
    }
    double dips = Math.max(0, -errors.quantile(TAIL_SHARE));
    double bothWays = errors.map(Math::abs).quantile(1 - 2 * TAIL_SHARE);
    double offset = RATIO_OFFSET * typical;
    return new Margins(
        misses.below() * Math.sqrt((dips + offset) / (bothWays + offset)), misses.above());
  }

  /** The standard deviation of the misses, without those that are far enough off to be faults. */
  double deviation() {
    double squares = 0;
    int count = 0;
    for (int at = 0; at < errors.size(); at++) {
      double error = errors.get(at);
      if (Math.abs(error) <= FAULT_RATIO * typical) {
        squares += error * error;
        count++;
      }
    }
    return count == 0 ? 0 : Math.sqrt(squares / count) * (1 + DEVIATION_CORRECTION / count);
  }

  /** Whether nearly every day has been just as forecast, for longer than chance could make it. */
  boolean isExact() {
    return errors.size() >= POINTS_KEPT
        && errors.map(Math::abs).quantile(1 - TAIL_SHARE / 2) < EXACT;
  }

  private double scaleFactor(double signal, double power) {
    return StrictMath.pow(RATIO_OFFSET + signal / typical, power);
  }

  private static double typicalAmong(DoubleVector errors) {
    return errors.last(TYPICAL_ERRORS).map(Math::abs).quantile(TYPICAL_QUANTILE);
  }
}
