package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.ValueScale;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;

/**
 * What is expected of one day's amount.
 *
 * @param usual the amount if anything comes, which on a closed day is not expected
 * @param learned the amounts that the series' own history allows
 * @param allowed those, and what people have accepted
 */
record ExpectedAmount(
    double usual,
    Margins margins,
    NumberInterval learned,
    NumberInterval allowed,
    ForecastBasis basis) {
  /** Where fewer rows than this are expected, a series that has had an empty day may have more. */
  private static final double SPARSE_ROWS = 10;

  /** A weekday that brings less than this part of the busiest is as good as closed. */
  private static final double CLOSED_DAY_SHARE = 0.15;

  /** Weekdays that differ by less than this on the scale are not worth a mention. */
  private static final double MIN_WEEKDAY_RANGE = 0.1;

  static ExpectedAmount of(AmountModel model, LocalDate day, double width) {
    ValueScale scale = model.traits().scale();
    double baseForecast = model.ensemble().predict(day);
    DayOfMonthEffects.Effect effect = model.monthDays().on(day);
    double centre = baseForecast + effect.expected();
    double usual = scale.logarithmic() ? Math.max(0, scale.amount(centre)) : scale.amount(centre);
    NumberInterval centres =
        NumberInterval.of(centre)
            .including(baseForecast + effect.possible().min())
            .including(baseForecast + effect.possible().max())
            .including(centre + model.shifts().reversionOn(day));
    boolean period = model.traits().kind() == MetricKind.PERIOD_ROWS;
    DoubleVector weekdays = model.ensemble().predictWeek(day);
    NumberInterval week = model.openWeekdays(weekdays, baseForecast);
    Margins misses = model.errors().around(baseForecast, day, model.ensemble().spread(day));
    Margins margins =
        period
            ? PeriodMargins.of(model.errors().deviation(), misses)
            : model.errors().skewed(misses).toAlarm(model.traits(), usual);
    if (scale.logarithmic()) {
      margins =
          model
              .holidays()
              .widen(
                  margins,
                  day,
                  model.traits().kind(),
                  baseForecast - week.min(),
                  weekdays.get(Weekdays.SUNDAY) - baseForecast)
              .after(period ? 0 : model.shifts().run().mean());
    }
    NumberInterval learned =
        new NumberInterval(
            scale.amount(centres.min() - width * margins.below()),
            scale.amount(centres.max() + width * margins.above()));
    if (period) {
      learned = PeriodMargins.widen(learned, usual, width, model.errors().isExact());
    } else if (model.traits().kind().isCount()) {
      learned = new NumberInterval(Math.floor(learned.min()), Math.ceil(learned.max()));
    }
    if (scale.logarithmic()) {
      boolean mayBeEmpty =
          usual <= CLOSED_DAY_SHARE * scale.amount(week.max()) || mayBeEmpty(model, day, usual);
      learned =
          new NumberInterval(lowerLimit(model.traits(), learned.min(), mayBeEmpty), learned.max());
    }
    NumberInterval allowed = model.acceptedOutliers().widen(learned, day, usual, scale);
    return new ExpectedAmount(usual, margins, learned, allowed, basis(model, day, effect, week));
  }

  double amount() {
    return basis.expectsNothing() ? 0 : usual;
  }

  private static boolean mayBeEmpty(AmountModel model, LocalDate day, double usual) {
    boolean sparse = model.traits().kind().isCount() && usual < SPARSE_ROWS;
    return model.emptyDays().mayBeEmpty(day)
        || model.closesForHoliday(day)
        || (sparse && model.emptyDays().onOpenDays() > 0);
  }

  /** However wide the band, a day with nothing alarms unless that is usual. */
  static double lowerLimit(SeriesTraits traits, double min, boolean mayBeEmpty) {
    return switch (traits.kind()) {
      case COUNT, PERIOD_ROWS -> mayBeEmpty ? 0 : Math.max(min, 1);
      case SHARE -> mayBeEmpty ? 0 : min;
      case NUMBER ->
          mayBeEmpty ? -traits.scale().epsilon() : Math.max(min, traits.scale().epsilon());
    };
  }

  private static ForecastBasis basis(
      AmountModel model, LocalDate day, DayOfMonthEffects.Effect effect, NumberInterval week) {
    if (model.emptyDays().isClosed(Weekdays.position(day))) {
      return ForecastBasis.CLOSED_DAY;
    }
    if (effect.expected() != 0) {
      return ForecastBasis.ofMonthly(day);
    }
    if (model.shifts().reversionOn(day) != 0) {
      return ForecastBasis.NEW_LEVEL;
    }
    boolean alike =
        model.traits().scale().logarithmic() && week.max() - week.min() < MIN_WEEKDAY_RANGE;
    return alike ? ForecastBasis.EVERY_DAY : ForecastBasis.WEEKDAY;
  }
}
