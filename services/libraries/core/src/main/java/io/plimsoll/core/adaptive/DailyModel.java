package io.plimsoll.core.adaptive;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns amounts into values and back: what the days since the last trusted reading should add to
 * it, and which part of a change is the repair of an earlier fault.
 *
 * @param anchor the reading that changes are counted from
 * @param upheavals the readings since then that were too far off to count from
 */
record DailyModel(AmountModel amounts, Observation anchor, Debts debts, int upheavals) {
  /** The first three weeks give the medians that a model starts from. */
  private static final int SEED_DAYS = AdaptiveLearner.HISTORY_DAYS;

  /** A total that is off by this part of itself was reloaded badly, not added to badly. */
  private static final double UPHEAVAL = 0.3;

  /** Starts a model from the first of these readings and lives through the rest. */
  static DailyModel fitted(Habits habits, Closes closes) {
    AmountModel seeded = AmountModel.seeded(habits, firstAmounts(habits, closes), closes.day(0));
    DailyModel model = new DailyModel(seeded, closes.get(0), Debts.NONE, 0);
    for (int index = 1; index < closes.size(); index++) {
      model = model.learn(closes.get(index));
    }
    return model;
  }

  private static List<Amount> firstAmounts(Habits habits, Closes closes) {
    List<Amount> amounts = new ArrayList<>();
    boolean changes = habits.behaviour().carriesOver();
    for (int at = changes ? 1 : 0; at < closes.size() && amounts.size() < SEED_DAYS; at++) {
      Observation close = closes.get(at);
      if (close.mark() != Mark.QUIET) {
        double size = changes ? dailyChange(habits, closes.get(at - 1), close) : close.value();
        amounts.add(new Amount(close.day(), size));
      }
    }
    return amounts;
  }

  private static double dailyChange(Habits habits, Observation from, Observation to) {
    long unread = from.day().plusDays(1).datesUntil(to.day()).filter(habits::isRead).count();
    return Habits.change(from.value(), to.value()) / (double) (unread + 1);
  }

  Habits habits() {
    return amounts.habits();
  }

  /** The limits of consecutive days, each as if no reading came before it. */
  List<DayLimits> limits(LocalDate from, int count, double width) {
    List<DayLimits> limits = new ArrayList<>(count);
    Gap gap = gapBefore(from, width);
    for (int index = 0; index < count; index++) {
      LocalDate day = from.plusDays(index);
      Expectation expectation = Expectation.of(amounts, day, width);
      limits.add(limits(day, gap, expectation));
      gap = addsToGap(day) ? gap.plus(expectation) : gap;
    }
    return limits;
  }

  DayLimits limitsOn(LocalDate day) {
    return limits(day, gapBefore(day, 1), Expectation.of(amounts, day, 1));
  }

  /** Learns by the default sensitivity, so that a wider band always holds a narrower one. */
  DailyModel learn(Observation close) {
    LocalDate day = close.day();
    Expectation expectation = Expectation.of(amounts, day, 1);
    if (habits().behaviour().carriesOver()) {
      return learnChange(close, expectation);
    }
    return close.mark() == Mark.QUIET
        ? this
        : new DailyModel(
            amounts.learn(day, close.value(), close.mark(), expectation), close, debts, 0);
  }

  private DailyModel learnChange(Observation close, Expectation expectation) {
    LocalDate day = close.day();
    Behaviour behaviour = habits().behaviour();
    Gap gap = gapBefore(day, 1);
    DayLimits limits = limits(day, gap, expectation);
    double surplus = close.value() - limits.expected();
    boolean alarm = close.value() < limits.min() || close.value() > limits.max();
    double change = Habits.change(anchor.value(), close.value());
    boolean upheaval =
        alarm && change != 0 && Math.abs(surplus) > UPHEAVAL * Math.abs(limits.expected());
    if (upheaval && close.mark() != Mark.FALSE_ALARM) {
      return close.mark() != Mark.REBASELINE && upheavals + 1 < Shifts.LASTING_DAYS
          ? new DailyModel(amounts, anchor, debts, upheavals + 1)
          : new DailyModel(amounts, close, Debts.NONE, 0);
    }
    if (close.mark() == Mark.QUIET) {
      return new DailyModel(amounts, close, debts.plus(day, -surplus), 0);
    }
    Span due = debts.due(day, behaviour);
    double amount = gap.shareOf(change, expectation, behaviour);
    double debt = surplus > 0 ? due.max() : due.min();
    boolean repair =
        debt != 0
            && (Math.abs(surplus) > Math.abs(debt) / 2 || !expectation.allowed().contains(amount));
    if (repair && !alarm && close.mark() == Mark.NONE) {
      return new DailyModel(amounts, close, debts.repaid(day, surplus, behaviour), 0);
    }
    AmountModel learned = amounts.learn(day, amount, close.mark(), expectation);
    return new DailyModel(
        learned, close, alarm && close.mark() == Mark.NONE ? debts.plus(day, -surplus) : debts, 0);
  }

  private boolean addsToGap(LocalDate day) {
    return habits().behaviour().carriesOver() && habits().isRead(day);
  }

  private Gap gapBefore(LocalDate day, double width) {
    Gap gap = Gap.NONE;
    if (habits().behaviour().carriesOver()) {
      for (LocalDate unread = anchor.day().plusDays(1);
          unread.isBefore(day);
          unread = unread.plusDays(1)) {
        gap = addsToGap(unread) ? gap.plus(Expectation.of(amounts, unread, width)) : gap;
      }
    }
    return gap;
  }

  private DayLimits limits(LocalDate day, Gap gap, Expectation expectation) {
    Behaviour behaviour = habits().behaviour();
    double start = behaviour.carriesOver() ? anchor.value() : 0;
    Span due = debts.due(day, behaviour);
    double rounding = Habits.ROUNDING * Math.abs(start);
    Span allowed = expectation.allowed();
    double min = gap.min() + allowed.min() + Debts.ROOM * due.min();
    return new DayLimits(
        behaviour,
        start + gap.amount() + expectation.amount(),
        start + min - (min > 0 ? 0 : rounding),
        start + gap.max() + allowed.max() + Debts.ROOM * due.max() + rounding,
        expectation.amount(),
        expectation.basis(),
        gap.days() + 1,
        due.min() < due.max());
  }

  /** The sum of what is expected of days that went unread. */
  private record Gap(int days, double amount, double min, double max) {
    static final Gap NONE = new Gap(0, 0, 0, 0);

    Gap plus(Expectation day) {
      return day.basis() == Basis.CLOSED_DAY
          ? this
          : new Gap(
              days + 1,
              amount + day.amount(),
              min + day.learned().min(),
              max + day.learned().max());
    }

    /** The part of a change over the gap and the day after it that belongs to that day. */
    double shareOf(double change, Expectation day, Behaviour behaviour) {
      if (days == 0) {
        return change;
      }
      double expected = amount + day.amount();
      return behaviour == Behaviour.GROWS && expected > 0
          ? change * day.amount() / expected
          : day.amount() + (change - expected) / (days + 1);
    }
  }
}
