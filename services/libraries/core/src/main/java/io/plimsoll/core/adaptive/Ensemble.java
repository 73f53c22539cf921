package io.plimsoll.core.adaptive;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Smoothers from steady to nimble, each heard as far as it has lately been right. */
record Ensemble(List<Smoother> smoothers, LocalDate lastDay) {
  private static final List<Smoother.Gains> GAINS =
      List.of(
          new Smoother.Gains(0.07, 0, 0.1),
          new Smoother.Gains(0.4, 0, 0.1),
          new Smoother.Gains(0.9, 0, 0.05),
          new Smoother.Gains(0.1, 0, 0.4),
          new Smoother.Gains(0.3, 0.05, 0.4));

  /** A smoother's weight falls with this power of its loss. */
  private static final int STRICTNESS = 6;

  /** Starts from medians, which a fault among the first days does not move. */
  static Ensemble seeded(List<Amount> amounts, Scale scale, LocalDate firstDay) {
    Doubles points = Doubles.of(amounts.size(), at -> scale.of(amounts.get(at).size()));
    double middle = points.median();
    Doubles shape =
        Doubles.of(
            Week.DAYS,
            weekday -> {
              Doubles same = Doubles.NONE;
              for (int at = 0; at < points.size(); at++) {
                if (Week.position(amounts.get(at).day()) == weekday) {
                  same = same.plus(points.get(at) - middle);
                }
              }
              return same.median();
            });
    double level =
        Doubles.of(
                Math.min(Week.DAYS, points.size()),
                at -> points.get(at) - shape.get(Week.position(amounts.get(at).day())))
            .median();
    return new Ensemble(
        GAINS.stream().map(gains -> new Smoother(gains, level, 0, shape, 0)).toList(), firstDay);
  }

  double predict(LocalDate day) {
    return predict(Week.position(day), Week.daysBetween(lastDay, day), weights());
  }

  /** The forecasts for a day if it were each weekday. */
  Doubles predictWeek(LocalDate day) {
    long daysAhead = Week.daysBetween(lastDay, day);
    double[] weights = weights();
    return Doubles.of(Week.DAYS, weekday -> predict(weekday, daysAhead, weights));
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
    for (Smoother smoother : smoothers) {
      best = Math.min(best, smoother.loss());
    }
    double[] weights = new double[smoothers.size()];
    for (int at = 0; at < weights.length; at++) {
      double loss = smoothers.get(at).loss();
      weights[at] = 1;
      for (int power = 0; power < STRICTNESS && loss > best; power++) {
        weights[at] *= best / loss;
      }
    }
    return weights;
  }

  /** The distance from the lowest forecast of a day to the highest. */
  double disagreement(LocalDate day) {
    int weekday = Week.position(day);
    long daysAhead = Week.daysBetween(lastDay, day);
    Doubles forecasts =
        Doubles.of(smoothers.size(), at -> smoothers.get(at).predict(weekday, daysAhead));
    Span all = forecasts.span(forecasts.get(0));
    return all.max() - all.min();
  }

  Ensemble learn(LocalDate day, double point) {
    int weekday = Week.position(day);
    long daysAhead = Week.daysBetween(lastDay, day);
    return new Ensemble(each(smoother -> smoother.learn(weekday, daysAhead, point)), day);
  }

  Ensemble shifted(double step) {
    return new Ensemble(each(smoother -> smoother.shifted(step)), lastDay);
  }

  Ensemble shifted(int weekday, double step) {
    return new Ensemble(each(smoother -> smoother.shifted(weekday, step)), lastDay);
  }

  private List<Smoother> each(UnaryOperator<Smoother> change) {
    List<Smoother> changed = new ArrayList<>(smoothers);
    changed.replaceAll(change);
    return changed;
  }
}
