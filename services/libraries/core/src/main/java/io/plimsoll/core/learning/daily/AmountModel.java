package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.ValueScale;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.List;

/** What is known of the amounts that days bring, and how one more day changes that. */
record AmountModel(
    SeriesTraits traits,
    SmootherEnsemble ensemble,
    ForecastErrors noise,
    EmptyDays emptyDays,
    DayOfMonthEffects monthDays,
    LevelShifts shifts,
    AcceptedOutliers acceptedOutliers) {
  /** A day pulls the forecast by at most this many ordinary misses. Dips last less than rises. */
  private static final double PULL_UP = 2;

  private static final double PULL_DOWN = 1;

  /** A day stands out from its month beyond this many ordinary misses. */
  private static final double STANDING_OUT = 5;

  static AmountModel seeded(SeriesTraits traits, List<DailyAmount> amounts, LocalDate firstDay) {
    ValueScale scale = traits.scale();
    EmptyDays emptyDays = EmptyDays.NONE;
    for (DailyAmount amount : amounts) {
      emptyDays = emptyDays.seen(amount.day(), scale.isEmpty(amount.size()));
    }
    List<DailyAmount> loads =
        amounts.stream().filter(amount -> scale.measures(amount.size())).toList();
    return new AmountModel(
        traits,
        SmootherEnsemble.seeded(loads, scale, firstDay),
        ForecastErrors.seeded(loads, scale),
        emptyDays,
        DayOfMonthEffects.NONE,
        LevelShifts.NONE,
        AcceptedOutliers.NONE);
  }

  /** From the quietest to the busiest weekday that is open, at the level of a day's forecast. */
  NumberInterval openWeekdays(LocalDate day, double forecast) {
    NumberInterval week = NumberInterval.of(forecast);
    DoubleVector forecasts = ensemble.predictWeek(day);
    for (int weekday = 0; weekday < Weekdays.DAYS; weekday++) {
      if (!emptyDays.isClosed(weekday)) {
        week = week.including(forecasts.get(weekday));
      }
    }
    return week;
  }

  AmountModel learn(LocalDate day, double amount, ReadingLabel mark, ExpectedAmount expectation) {
    ValueScale scale = traits.scale();
    boolean unusual = !expectation.learned().contains(amount);
    boolean accepted =
        unusual && (mark == ReadingLabel.FALSE_ALARM || expectation.allowed().contains(amount));
    AmountModel noted =
        new AmountModel(
            traits,
            ensemble,
            noise,
            emptyDaysAfter(day, scale.isEmpty(amount), mark),
            monthDays,
            shifts,
            accepted
                ? acceptedOutliers.plus(day, amount, expectation.usual(), scale)
                : acceptedOutliers);
    return scale.measures(amount)
        ? noted.learnLoad(day, scale.of(amount), mark, unusual, expectation.margins())
        : noted;
  }

  /** A value that stays at zero for a week is a new level; growth that does is still a stall. */
  private EmptyDays emptyDaysAfter(LocalDate day, boolean empty, ReadingLabel mark) {
    EmptyDays after = emptyDays.plus(day, empty);
    boolean lasting =
        traits.behaviour() == GrowthPattern.REPLACED && after.stall() >= Weekdays.DAYS;
    return empty && (lasting || mark == ReadingLabel.REBASELINE) ? after.allClosed() : after;
  }

  private AmountModel learnLoad(
      LocalDate day, double point, ReadingLabel mark, boolean unusual, Margins margins) {
    double plain = ensemble.predict(day);
    DayOfMonthEffects.Effect effect = monthDays.on(day);
    double departure = point - plain;
    double error = departure - effect.expected();
    if (mark == ReadingLabel.REBASELINE) {
      return shifted(error, LevelShifts.after(day, error));
    }
    double wayBack = shifts.wayBackOn(day);
    if (!unusual && Math.abs(error - wayBack) < Math.abs(error)) {
      return shifted(wayBack, LevelShifts.NONE);
    }
    double least = Margins.least(traits.behaviour());
    boolean fault =
        unusual && !Margins.isNear(Math.abs(error), error > 0 ? margins.above() : margins.below());
    boolean standsOut = Math.abs(departure) > Math.max(least, STANDING_OUT * noise.ordinary());
    boolean special =
        effect.expected() != 0 || Math.abs(departure - effect.possible()) < Math.abs(departure);
    AmountModel noted =
        new AmountModel(
            traits,
            ensemble,
            standsOut && special && !unusual ? noise : noise.plus(day, point, error, fault),
            emptyDays,
            monthDays.plus(
                day,
                standsOut && (departure > 0 || traits.behaviour() != GrowthPattern.GROWS)
                    ? departure
                    : 0),
            shifts.passed(day),
            acceptedOutliers);
    if (unusual) {
      return noted.afterAlarm(day, error, shifts.alarmed(day, error));
    }
    double miss = Math.max(noise.ordinary(), least / STANDING_OUT);
    double pull = Math.max(-PULL_DOWN * miss, Math.min(PULL_UP * miss, error));
    return standsOut && special
        ? noted
        : noted.with(ensemble.learn(day, plain + pull), noted.shifts);
  }

  private AmountModel afterAlarm(LocalDate day, double error, LevelShifts alarms) {
    if (alarms.levelHasMoved()) {
      double step = alarms.run().median();
      return shifted(step, LevelShifts.after(day, step));
    }
    return alarms.weekdayHasMoved(day)
        ? with(ensemble.shifted(Weekdays.position(day), error), alarms.passed(day))
        : with(ensemble, alarms);
  }

  private AmountModel shifted(double step, LevelShifts after) {
    return new AmountModel(
        traits,
        ensemble.shifted(step),
        noise.shifted(step),
        emptyDays,
        monthDays,
        after,
        acceptedOutliers);
  }

  private AmountModel with(SmootherEnsemble newEnsemble, LevelShifts newShifts) {
    return new AmountModel(
        traits, newEnsemble, noise, emptyDays, monthDays, newShifts, acceptedOutliers);
  }
}
