package io.plimsoll.core.adaptive;

import java.time.LocalDate;
import java.util.List;

/** What is known of the amounts that days bring, and how one more day changes that. */
record AmountModel(
    Habits habits,
    Ensemble ensemble,
    Noise noise,
    EmptyDays emptyDays,
    MonthDays monthDays,
    Shifts shifts,
    Pardons pardons) {
  /** A day pulls the forecast by at most this many ordinary misses. Dips last less than rises. */
  private static final double PULL_UP = 2;

  private static final double PULL_DOWN = 1;

  /** A day stands out from its month beyond this many ordinary misses. */
  private static final double STANDING_OUT = 5;

  static AmountModel seeded(Habits habits, List<Amount> amounts, LocalDate firstDay) {
    Scale scale = habits.scale();
    EmptyDays emptyDays = EmptyDays.NONE;
    for (Amount amount : amounts) {
      emptyDays = emptyDays.seen(amount.day(), scale.isEmpty(amount.size()));
    }
    List<Amount> loads = amounts.stream().filter(amount -> scale.measures(amount.size())).toList();
    return new AmountModel(
        habits,
        Ensemble.seeded(loads, scale, firstDay),
        Noise.seeded(loads, scale),
        emptyDays,
        MonthDays.NONE,
        Shifts.NONE,
        Pardons.NONE);
  }

  /** From the quietest to the busiest weekday that is open, at the level of a day's forecast. */
  Span openWeekdays(LocalDate day, double forecast) {
    Span week = Span.of(forecast);
    Doubles forecasts = ensemble.predictWeek(day);
    for (int weekday = 0; weekday < Week.DAYS; weekday++) {
      if (!emptyDays.isClosed(weekday)) {
        week = week.including(forecasts.get(weekday));
      }
    }
    return week;
  }

  AmountModel learn(LocalDate day, double amount, Mark mark, Expectation expectation) {
    Scale scale = habits.scale();
    boolean unusual = !expectation.learned().contains(amount);
    boolean pardoned =
        unusual && (mark == Mark.FALSE_ALARM || expectation.allowed().contains(amount));
    AmountModel noted =
        new AmountModel(
            habits,
            ensemble,
            noise,
            emptyDaysAfter(day, scale.isEmpty(amount), mark),
            monthDays,
            shifts,
            pardoned ? pardons.plus(day, amount, expectation.usual(), scale) : pardons);
    return scale.measures(amount)
        ? noted.learnLoad(day, scale.of(amount), mark, unusual, expectation.margins())
        : noted;
  }

  /** A value that stays at zero for a week is a new level; growth that does is still a stall. */
  private EmptyDays emptyDaysAfter(LocalDate day, boolean empty, Mark mark) {
    EmptyDays after = emptyDays.plus(day, empty);
    boolean lasting = habits.behaviour() == Behaviour.REPLACED && after.stall() >= Week.DAYS;
    return empty && (lasting || mark == Mark.REBASELINE) ? after.allClosed() : after;
  }

  private AmountModel learnLoad(
      LocalDate day, double point, Mark mark, boolean unusual, Margins margins) {
    double plain = ensemble.predict(day);
    MonthDays.Effect effect = monthDays.on(day);
    double departure = point - plain;
    double error = departure - effect.expected();
    if (mark == Mark.REBASELINE) {
      return shifted(error, Shifts.after(day, error));
    }
    double wayBack = shifts.wayBackOn(day);
    if (!unusual && Math.abs(error - wayBack) < Math.abs(error)) {
      return shifted(wayBack, Shifts.NONE);
    }
    double least = Margins.least(habits.behaviour());
    boolean fault =
        unusual && !Margins.isNear(Math.abs(error), error > 0 ? margins.above() : margins.below());
    boolean standsOut = Math.abs(departure) > Math.max(least, STANDING_OUT * noise.ordinary());
    boolean special =
        effect.expected() != 0 || Math.abs(departure - effect.possible()) < Math.abs(departure);
    AmountModel noted =
        new AmountModel(
            habits,
            ensemble,
            standsOut && special && !unusual ? noise : noise.plus(day, point, error, fault),
            emptyDays,
            monthDays.plus(
                day,
                standsOut && (departure > 0 || habits.behaviour() != Behaviour.GROWS)
                    ? departure
                    : 0),
            shifts.passed(day),
            pardons);
    if (unusual) {
      return noted.afterAlarm(day, error, shifts.alarmed(day, error));
    }
    double miss = Math.max(noise.ordinary(), least / STANDING_OUT);
    double pull = Math.max(-PULL_DOWN * miss, Math.min(PULL_UP * miss, error));
    return standsOut && special
        ? noted
        : noted.with(ensemble.learn(day, plain + pull), noted.shifts);
  }

  private AmountModel afterAlarm(LocalDate day, double error, Shifts alarms) {
    if (alarms.levelHasMoved()) {
      double step = alarms.run().median();
      return shifted(step, Shifts.after(day, step));
    }
    return alarms.weekdayHasMoved(day)
        ? with(ensemble.shifted(Week.position(day), error), alarms.passed(day))
        : with(ensemble, alarms);
  }

  private AmountModel shifted(double step, Shifts after) {
    return new AmountModel(
        habits, ensemble.shifted(step), noise.shifted(step), emptyDays, monthDays, after, pardons);
  }

  private AmountModel with(Ensemble newEnsemble, Shifts newShifts) {
    return new AmountModel(habits, newEnsemble, noise, emptyDays, monthDays, newShifts, pardons);
  }
}
