package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.HoltWintersSmoother;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.PublicHolidays;
import io.plimsoll.core.learning.math.ValueScale;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Smoothers from slow to fast, each weighted by its recent accuracy. */
record SmootherEnsemble(List<HoltWintersSmoother> smoothers, LocalDate lastDay) {
  private static final List<HoltWintersSmoother.Gains> GAINS =
      List.of(
          new HoltWintersSmoother.Gains(0.1, 0.004, 0.03),
          new HoltWintersSmoother.Gains(0.07, 0, 0.1),
          new HoltWintersSmoother.Gains(0.4, 0, 0.1),
          new HoltWintersSmoother.Gains(0.9, 0, 0.05),
          new HoltWintersSmoother.Gains(0.1, 0, 0.4),
          new HoltWintersSmoother.Gains(0.3, 0.05, 0.4));

  /** A smoother's weight falls with this power of its loss. */
  private static final int WEIGHT_POWER = 12;

  /** Starts from medians, which a fault among the first days does not move. */
  static SmootherEnsemble seeded(List<DailyAmount> amounts, ValueScale scale, LocalDate firstDay) {
    DoubleVector points = DoubleVector.of(amounts.size(), at -> scale.of(amounts.get(at).size()));
    double middle = points.median();
    DoubleVector medians =
        DoubleVector.of(
            Weekdays.DAYS,
            weekday -> onWeekday(weekday, amounts, points).map(point -> point - middle).median());
    DoubleVector seasonal = shrunk(medians, amounts, points);
    double level =
        DoubleVector.of(
                Math.min(Weekdays.DAYS, points.size()),
                at -> points.get(at) - seasonal.get(Weekdays.position(amounts.get(at).day())))
            .median();
    return new SmootherEnsemble(
        GAINS.stream().map(gains -> new HoltWintersSmoother(gains, level, 0, seasonal, 0)).toList(),
        firstDay);
  }

  /** Holidays are left out where they are too many for a median to outvote. */
  private static DoubleVector onWeekday(
      int weekday, List<DailyAmount> amounts, DoubleVector points) {
    DoubleVector all = DoubleVector.NONE;
    DoubleVector ordinary = DoubleVector.NONE;
    for (int at = 0; at < points.size(); at++) {
      LocalDate day = amounts.get(at).day();
      if (Weekdays.position(day) == weekday) {
        all = all.plus(points.get(at));
        ordinary = PublicHolidays.anyIncludes(day) ? ordinary : ordinary.plus(points.get(at));
      }
    }
    return ordinary.isEmpty() || 2 * ordinary.size() > all.size() ? all : ordinary;
  }

  /** A weekday has few readings, so it keeps only the difference that noise cannot explain. */
  private static DoubleVector shrunk(
      DoubleVector medians, List<DailyAmount> amounts, DoubleVector points) {
    int[] counts = new int[Weekdays.DAYS];
    DoubleVector differences = DoubleVector.NONE;
    for (int at = 0; at < points.size(); at++) {
      int weekday = Weekdays.position(amounts.get(at).day());
      counts[weekday]++;
      for (int other = 0; other < at; other++) {
        if (Weekdays.position(amounts.get(other).day()) == weekday) {
          differences = differences.plus(Math.abs(points.get(at) - points.get(other)));
        }
      }
    }
    // The median difference of two readings is about their standard deviation.
    double noise = differences.median();
    return DoubleVector.of(
        Weekdays.DAYS,
        weekday -> {
          double median = medians.get(weekday);
          double chance = 2 * noise * noise / Math.max(1, counts[weekday]);
          return median == 0 ? 0 : median * Math.max(0, 1 - chance / (median * median));
        });
  }

  double predict(LocalDate day) {
    return predict(Weekdays.position(day), Weekdays.daysBetween(lastDay, day), weights());
  }

  /** The forecasts for a day if it were each weekday. */
  DoubleVector predictWeek(LocalDate day) {
    long daysAhead = Weekdays.daysBetween(lastDay, day);
    double[] weights = weights();
    return DoubleVector.of(Weekdays.DAYS, weekday -> predict(weekday, daysAhead, weights));
  }

  private double predict(int weekday, long daysAhead, double[] weights) {
    double sum = 0;
    double total = 0;
    for (int at = 0; at < weights.length; at++) {
      sum += weights[at] * smoothers.get(at).predict(weekday, daysAhead);
      total += weights[at];
    }
    return sum / total;
  }

  private double[] weights() {
    double best = Double.MAX_VALUE;
    for (HoltWintersSmoother smoother : smoothers) {
      best = Math.min(best, smoother.loss());
    }
    double[] weights = new double[smoothers.size()];
    for (int at = 0; at < weights.length; at++) {
      double loss = smoothers.get(at).loss();
      weights[at] = 1;
      for (int power = 0; power < WEIGHT_POWER && loss > best; power++) {
        weights[at] *= best / loss;
      }
    }
    return weights;
  }

  /** The distance from the lowest forecast of a day to the highest. */
  double spread(LocalDate day) {
    int weekday = Weekdays.position(day);
    long daysAhead = Weekdays.daysBetween(lastDay, day);
    DoubleVector forecasts =
        DoubleVector.of(smoothers.size(), at -> smoothers.get(at).predict(weekday, daysAhead));
    NumberInterval all = forecasts.span(forecasts.get(0));
    return all.max() - all.min();
  }

  SmootherEnsemble learn(LocalDate day, double point) {
    int weekday = Weekdays.position(day);
    long daysAhead = Weekdays.daysBetween(lastDay, day);
    return new SmootherEnsemble(each(smoother -> smoother.learn(weekday, daysAhead, point)), day);
  }

  SmootherEnsemble shifted(double step) {
    return new SmootherEnsemble(each(smoother -> smoother.shifted(step)), lastDay);
  }

  SmootherEnsemble shifted(int weekday, double step) {
    return new SmootherEnsemble(each(smoother -> smoother.shifted(weekday, step)), lastDay);
  }

  private List<HoltWintersSmoother> each(UnaryOperator<HoltWintersSmoother> change) {
    List<HoltWintersSmoother> changed = new ArrayList<>(smoothers);
    changed.replaceAll(change);
    return changed;
  }
}
