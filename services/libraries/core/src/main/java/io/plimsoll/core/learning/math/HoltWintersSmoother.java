package io.plimsoll.core.learning.math;

/**
 * One Holt-Winters forecast: a level, a slope and a weekday shape, each following its errors.
 *
 * @param loss the size of its recent errors
 */
public record HoltWintersSmoother(
    Gains gains, double level, double slope, DoubleVector seasonal, double loss) {
  /** A slope is trusted for about two weeks ahead. */
  private static final double TREND_DAYS = 14;

  /** The loss remembers about this many days. */
  private static final double LOSS_DAYS = 20;

  /** The part of each error that goes to the level, to the slope and to the weekday. */
  public record Gains(double level, double slope, double weekday) {}

  public double predict(int weekday, long daysAhead) {
    return level + drift(daysAhead) + seasonal.get(weekday);
  }

  public HoltWintersSmoother learn(int weekday, long daysAhead, double point) {
    double error = point - predict(weekday, daysAhead);
    return new HoltWintersSmoother(
        gains,
        level + drift(daysAhead) + gains.level() * error,
        slope + gains.slope() * error / (double) Math.max(1, daysAhead),
        seasonal.with(weekday, seasonal.get(weekday) + gains.weekday() * error),
        loss + (Math.abs(error) - loss) / LOSS_DAYS);
  }

  public HoltWintersSmoother shifted(double step) {
    return new HoltWintersSmoother(gains, level + step, slope, seasonal, loss);
  }

  public HoltWintersSmoother shifted(int weekday, double step) {
    return new HoltWintersSmoother(
        gains, level, slope, seasonal.with(weekday, seasonal.get(weekday) + step), loss);
  }

  private double drift(long daysAhead) {
    return slope * Math.min(TREND_DAYS, (double) daysAhead);
  }
}
