package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.MetricKind;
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
    HolidayDips holidays,
    LevelShifts shifts,
    AcceptedOutliers acceptedOutliers) {
  /** A day pulls the forecast by at most this many ordinary misses. Dips last less than rises. */
  private static final double CLIP_ABOVE = 2;

  private static final double CLIP_BELOW = 1;

  /** A day stands out from its month beyond this many ordinary misses. */
  private static final double MONTHLY_EFFECT_THRESHOLD = 3;

  /** However steady the series, an ordinary miss is at least this part of the least margin. */
  private static final double MIN_MISS_SHARE = 0.2;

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
        HolidayDips.NONE,
        LevelShifts.NONE,
        AcceptedOutliers.NONE);
  }

  /** From the quietest to the busiest weekday that is open, at the level of a day's forecast. */
  NumberInterval openWeekdays(DoubleVector forecasts, double forecast) {
    NumberInterval week = NumberInterval.of(forecast);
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
            closesForHoliday(day) && scale.isEmpty(amount)
                ? emptyDays
                : emptyDaysAfter(day, scale.isEmpty(amount), label),
            monthDays,
            holidaysAfter(day, amount, label),
            shifts,
            accepted
                ? acceptedOutliers.plus(day, amount, expectation.usual(), scale)
                : acceptedOutliers);
    return scale.isLoad(amount)
        ? updated.learnLoad(day, scale.of(amount), label, unusual, expectation.margins())
        : updated;
  }

  boolean closesForHoliday(LocalDate day) {
    return holidays.mayBeEmpty(day, emptyDays.isClosedAtWeekends());
  }

  private HolidayDips holidaysAfter(LocalDate day, double amount, ReadingLabel label) {
    ValueScale scale = traits.scale();
    if (!scale.logarithmic() || label == ReadingLabel.REBASELINE || emptyDays.mayBeEmpty(day)) {
      return holidays;
    }
    if (scale.isLoad(amount)) {
      return holidays.plus(day, ensemble.predict(day) - scale.of(amount), errors.typical());
    }
    // An outage that runs on through holidays counts once at most.
    return scale.isEmpty(amount) && emptyDays.emptyStreak() == 0
        ? holidays.plusEmpty(day)
        : holidays;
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
    boolean period = traits.kind() == MetricKind.PERIOD_ROWS;
    boolean fault =
        unusual
            && (period
                || !Margins.isNear(Math.abs(error), error > 0 ? margins.above() : margins.below()));
    boolean monthly = effect.explains(deviation);
    boolean large =
        (unusual && effect.expected() == 0)
            || Math.abs(deviation) > Math.max(least, MONTHLY_EFFECT_THRESHOLD * errors.typical());
    // Too few rows are far more often a fault than a monthly lull.
    boolean mayDip = !period && traits.growthPattern() != GrowthPattern.GROWS;
    boolean standsOut = monthly || (large && (deviation > 0 || mayDip));
    AmountModel updated =
        new AmountModel(
            traits,
            ensemble,
            monthly && !unusual ? errors : errors.plus(day, point, error, fault),
            emptyDays,
            standsOut ? monthDays.plus(day, deviation) : monthDays,
            holidays,
            shifts.passed(day),
            acceptedOutliers);
    if (unusual) {
      return updated.afterAlarm(day, error, shifts.alarmed(day, error));
    }
    double errorScale = Math.max(errors.typical(), MIN_MISS_SHARE * least);
    double clipped =
        Math.max(
            -(period ? CLIP_ABOVE : CLIP_BELOW) * errorScale,
            Math.min(CLIP_ABOVE * errorScale, error));
    return monthly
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
        holidays,
        after,
        acceptedOutliers);
  }

  private AmountModel with(SmootherEnsemble newEnsemble, LevelShifts newShifts) {
    return new AmountModel(
        traits, newEnsemble, errors, emptyDays, monthDays, holidays, newShifts, acceptedOutliers);
  }
}
