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
    ForecastErrors errors,
    EmptyDays emptyDays,
    DayOfMonthEffects monthDays,
    LevelShifts shifts,
    AcceptedOutliers acceptedOutliers) {
  /** A day pulls the forecast by at most this many ordinary misses. Dips last less than rises. */
  private static final double CLIP_ABOVE = 2;

  private static final double CLIP_BELOW = 1;

  /** A day stands out from its month beyond this many ordinary misses. */
  private static final double MONTHLY_EFFECT_THRESHOLD = 5;

  static AmountModel seeded(SeriesTraits traits, List<DailyAmount> amounts, LocalDate firstDay) {
    ValueScale scale = traits.scale();
    EmptyDays emptyDays = EmptyDays.NONE;
    for (DailyAmount amount : amounts) {
      emptyDays = emptyDays.seededWith(amount.day(), scale.isEmpty(amount.size()));
    }
    List<DailyAmount> loads =
        amounts.stream().filter(amount -> scale.isLoad(amount.size())).toList();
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

  AmountModel learn(LocalDate day, double amount, ReadingLabel label, ExpectedAmount expectation) {
    ValueScale scale = traits.scale();
    boolean unusual = !expectation.learned().contains(amount);
    boolean accepted =
        unusual && (label == ReadingLabel.FALSE_ALARM || expectation.allowed().contains(amount));
    AmountModel updated =
        new AmountModel(
            traits,
            ensemble,
            errors,
            emptyDaysAfter(day, scale.isEmpty(amount), label),
            monthDays,
            shifts,
            accepted
                ? acceptedOutliers.plus(day, amount, expectation.usual(), scale)
                : acceptedOutliers);
    return scale.isLoad(amount)
        ? updated.learnLoad(day, scale.of(amount), label, unusual, expectation.margins())
        : updated;
  }

  /** A value that stays at zero for a week is a new level; growth that does is still a stall. */
  private EmptyDays emptyDaysAfter(LocalDate day, boolean empty, ReadingLabel label) {
    EmptyDays after = emptyDays.plus(day, empty);
    boolean lasting =
        traits.growthPattern() == GrowthPattern.REPLACED && after.emptyStreak() >= Weekdays.DAYS;
    return empty && (lasting || label == ReadingLabel.REBASELINE) ? after.allClosed() : after;
  }

  private AmountModel learnLoad(
      LocalDate day, double point, ReadingLabel label, boolean unusual, Margins margins) {
    double baseForecast = ensemble.predict(day);
    DayOfMonthEffects.Effect effect = monthDays.on(day);
    double deviation = point - baseForecast;
    double error = deviation - effect.expected();
    if (label == ReadingLabel.REBASELINE) {
      return shifted(error, LevelShifts.after(day, error));
    }
    double reversion = shifts.reversionOn(day);
    if (!unusual && Math.abs(error - reversion) < Math.abs(error)) {
      return shifted(reversion, LevelShifts.NONE);
    }
    double least = Margins.minimum(traits.growthPattern());
    boolean fault =
        unusual && !Margins.isNear(Math.abs(error), error > 0 ? margins.above() : margins.below());
    boolean significant =
        Math.abs(deviation) > Math.max(least, MONTHLY_EFFECT_THRESHOLD * errors.typical());
    boolean monthlyEffect =
        effect.expected() != 0 || Math.abs(deviation - effect.possible()) < Math.abs(deviation);
    AmountModel updated =
        new AmountModel(
            traits,
            ensemble,
            significant && monthlyEffect && !unusual
                ? errors
                : errors.plus(day, point, error, fault),
            emptyDays,
            monthDays.plus(
                day,
                significant && (deviation > 0 || traits.growthPattern() != GrowthPattern.GROWS)
                    ? deviation
                    : 0),
            shifts.passed(day),
            acceptedOutliers);
    if (unusual) {
      return updated.afterAlarm(day, error, shifts.alarmed(day, error));
    }
    double errorScale = Math.max(errors.typical(), least / MONTHLY_EFFECT_THRESHOLD);
    double clipped = Math.max(-CLIP_BELOW * errorScale, Math.min(CLIP_ABOVE * errorScale, error));
    return significant && monthlyEffect
        ? updated
        : updated.with(ensemble.learn(day, baseForecast + clipped), updated.shifts);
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
        errors.shifted(step),
        emptyDays,
        monthDays,
        after,
        acceptedOutliers);
  }

  private AmountModel with(SmootherEnsemble newEnsemble, LevelShifts newShifts) {
    return new AmountModel(
        traits, newEnsemble, errors, emptyDays, monthDays, newShifts, acceptedOutliers);
  }
}
