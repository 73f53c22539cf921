package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.math.NumberInterval;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns amounts into values and back: what the days since the last trusted reading should add to
 * it, and which part of a change is the repair of an earlier fault.
 *
 * @param anchor the reading that changes are counted from
 * @param extremeOutliers the readings since then that were too far off to count from
 */
public record DailyModel(
    AmountModel amounts,
    RareLoads loads,
    Observation anchor,
    DailyCatchUp catchUp,
    int extremeOutliers) {
  /** The first three weeks give the medians that a model starts from. */
  private static final int SEED_DAYS = Forecast.HISTORY_DAYS;

  /** A total that is off by this part of itself was reloaded badly, not added to badly. */
  private static final double EXTREME_OUTLIER_RATIO = 0.3;

  /** Starts a model from the first of these readings and lives through the rest. */
  static DailyModel fitted(SeriesTraits traits, ClosingValues closes) {
    AmountModel seeded = AmountModel.seeded(traits, firstAmounts(traits, closes), closes.day(0));
    DailyModel model = new DailyModel(seeded, RareLoads.NONE, closes.get(0), DailyCatchUp.NONE, 0);
    for (int index = 1; index < closes.size(); index++) {
      model = model.learn(closes.get(index));
    }
    return model;
  }

  private static List<DailyAmount> firstAmounts(SeriesTraits traits, ClosingValues closes) {
    List<DailyAmount> amounts = new ArrayList<>();
    boolean changes = traits.growthPattern().carriesOver();
    for (int at = changes ? 1 : 0; at < closes.size() && amounts.size() < SEED_DAYS; at++) {
      Observation close = closes.get(at);
      if (close.label() != ReadingLabel.QUIET) {
        double size = changes ? dailyChange(traits, closes.get(at - 1), close) : close.value();
        amounts.add(new DailyAmount(close.day(), size));
      }
    }
    return amounts;
  }

  private static double dailyChange(SeriesTraits traits, Observation from, Observation to) {
    long unread = from.day().plusDays(1).datesUntil(to.day()).filter(traits::isRead).count();
    return SeriesTraits.change(from.value(), to.value()) / (double) (unread + 1);
  }

  public SeriesTraits traits() {
    return amounts.traits();
  }

  /** The limits of consecutive days, each as if no reading came before it. */
  public List<DayLimits> limits(LocalDate from, int count, double width) {
    List<DayLimits> limits = new ArrayList<>(count);
    Gap gap = gapBefore(from, width);
    for (int index = 0; index < count; index++) {
      LocalDate day = from.plusDays(index);
      ExpectedAmount expectation = expected(day, width);
      limits.add(limits(day, gap, expectation));
      gap = addsToGap(day) ? gap.plus(expectation) : gap;
    }
    return limits;
  }

  public DayLimits limitsOn(LocalDate day) {
    return limits(day, gapBefore(day, 1), expected(day, 1));
  }

  /** Learns by the default sensitivity, so that a wider band always holds a narrower one. */
  DailyModel learn(Observation close) {
    LocalDate day = close.day();
    ExpectedAmount expectation = expected(day, 1);
    if (traits().growthPattern().carriesOver()) {
      return learnChange(close, expectation);
    }
    return close.label() == ReadingLabel.QUIET
        ? this
        : new DailyModel(
            amounts.learn(day, close.value(), close.label(), expectation),
            loads,
            close,
            catchUp,
            0);
  }

  private DailyModel learnChange(Observation close, ExpectedAmount expectation) {
    LocalDate day = close.day();
    GrowthPattern growthPattern = traits().growthPattern();
    Gap gap = gapBefore(day, 1);
    DayLimits limits = limits(day, gap, expectation);
    double residual = close.value() - limits.expected();
    boolean outside = close.value() < limits.min() || close.value() > limits.max();
    double change = SeriesTraits.change(anchor.value(), close.value());
    boolean grows = growthPattern == GrowthPattern.GROWS;
    RareLoads later = grows && change > 0 ? loads.plus(day, change, close.label()) : loads;
    Repairs repairs = repairs(gap, expectation);
    if (outside && close.label() == ReadingLabel.NONE) {
      for (DailyCatchUp.Repair repair : catchUp.due(day, growthPattern)) {
        if (repairs.totals(anchor.value(), repair.size()).stream()
            .anyMatch(totals -> totals.contains(close.value()))) {
          return new DailyModel(amounts, loads, close, catchUp.after(repair), 0);
        }
      }
    }
    // The first batches of a young table are a large part of it, and a reload does not add to it.
    boolean extremeOutlier =
        outside
            && change != 0
            && Math.abs(residual) > EXTREME_OUTLIER_RATIO * Math.abs(limits.expected())
            && !(grows && change > 0 && amounts.emptyDays().isMostlyClosed() && loads.areFew());
    if (extremeOutlier && close.label() != ReadingLabel.FALSE_ALARM) {
      return close.label() != ReadingLabel.REBASELINE
              && extremeOutliers + 1 < LevelShifts.CONFIRMATION_DAYS
          ? new DailyModel(amounts, loads, anchor, catchUp, extremeOutliers + 1)
          : new DailyModel(amounts, loads, close, DailyCatchUp.NONE, 0);
    }
    if (close.label() == ReadingLabel.QUIET) {
      return new DailyModel(amounts, later, close, catchUp.plus(day, -residual, growthPattern), 0);
    }
    double amount = gap.shareOf(change, expectation, growthPattern);
    boolean owed = outside && close.label() == ReadingLabel.NONE && repairs.isOwedAfter(change);
    DailyCatchUp open = owed ? catchUp.plus(day, -residual, growthPattern) : catchUp;
    // A late batch passes as an ordinary load, and then nothing is owed any more.
    boolean cameLate =
        grows && !outside && change > 0 && expectation.basis() == ForecastBasis.BETWEEN_LOADS;
    return new DailyModel(
        amounts.learn(day, amount, close.label(), expectation),
        later,
        close,
        cameLate ? DailyCatchUp.NONE : open,
        0);
  }

  private ExpectedAmount expected(LocalDate day, double width) {
    return amounts.emptyDays().isMostlyClosed() && loads.areRare()
        ? loads.expected(amounts, day, width)
        : ExpectedAmount.of(amounts, day, width);
  }

  private Repairs repairs(Gap gap, ExpectedAmount expectation) {
    NumberInterval allowed = expectation.allowed();
    return new Repairs(
        gap.amount() + expectation.amount(),
        new NumberInterval(gap.min() + allowed.min(), gap.max() + allowed.max()),
        traits().growthPattern() == GrowthPattern.GROWS);
  }

  private boolean addsToGap(LocalDate day) {
    return traits().growthPattern().carriesOver() && traits().isRead(day);
  }

  private Gap gapBefore(LocalDate day, double width) {
    Gap gap = Gap.NONE;
    if (traits().growthPattern().carriesOver()) {
      for (LocalDate unread = anchor.day().plusDays(1);
          unread.isBefore(day);
          unread = unread.plusDays(1)) {
        gap = addsToGap(unread) ? gap.plus(expected(unread, width)) : gap;
      }
    }
    return gap;
  }

  private DayLimits limits(LocalDate day, Gap gap, ExpectedAmount expectation) {
    GrowthPattern growthPattern = traits().growthPattern();
    double start = growthPattern.carriesOver() ? anchor.value() : 0;
    double rounding = SeriesTraits.ROUNDING * Math.abs(start);
    Repairs repairs = repairs(gap, expectation);
    NumberInterval ordinary = repairs.ordinary();
    return new DayLimits(
        growthPattern,
        start + repairs.expected(),
        start + ordinary.min() - (ordinary.min() > 0 ? 0 : rounding),
        start + ordinary.max() + rounding,
        expectation.amount(),
        expectation.basis(),
        gap.days() + 1,
        catchUp.due(day, growthPattern).stream()
            .flatMap(repair -> repairs.totals(start, repair.size()).stream())
            .toList());
  }

  /** The sum of what is expected of days that went unread. */
  private record Gap(int days, double amount, double min, double max) {
    static final Gap NONE = new Gap(0, 0, 0, 0);

    Gap plus(ExpectedAmount day) {
      return day.basis().expectsNothing()
          ? this
          : new Gap(
              days + 1,
              amount + day.amount(),
              min + day.learned().min(),
              max + day.learned().max());
    }

    /** The part of a change over the gap and the day after it that belongs to that day. */
    double shareOf(double change, ExpectedAmount day, GrowthPattern growthPattern) {
      if (days == 0) {
        return change;
      }
      double expected = amount + day.amount();
      return growthPattern == GrowthPattern.GROWS && expected > 0
          ? change * day.amount() / expected
          : day.amount() + (change - expected) / (days + 1);
    }
  }
}
