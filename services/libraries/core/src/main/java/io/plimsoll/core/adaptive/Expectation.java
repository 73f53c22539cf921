package io.plimsoll.core.adaptive;

import java.time.LocalDate;

/**
 * What is expected of one day's amount.
 *
 * @param usual the amount if anything comes, which on a closed day is not expected
 * @param learned the amounts that the series' own history allows
 * @param allowed those, and what people have pardoned
 */
record Expectation(double usual, Margins margins, Span learned, Span allowed, Basis basis) {
  /** Where fewer rows than this are expected, a series that has had an empty day may have more. */
  private static final double SPARSE = 10;

  /** A weekday that brings less than this part of the busiest is as good as closed. */
  private static final double FAINT = 0.15;

  /** Weekdays that differ by less than this on the scale are not worth a mention. */
  private static final double NOTICEABLE = 0.1;

  static Expectation of(AmountModel model, LocalDate day, double width) {
    Scale scale = model.habits().scale();
    double plain = model.ensemble().predict(day);
    MonthDays.Effect effect = model.monthDays().on(day);
    double centre = plain + effect.expected();
    double usual = scale.logarithmic() ? Math.max(0, scale.amount(centre)) : scale.amount(centre);
    Span centres =
        Span.of(centre)
            .including(plain + effect.possible())
            .including(centre + model.shifts().wayBackOn(day));
    Margins margins =
        model
            .noise()
            .around(plain, day, model.ensemble().disagreement(day))
            .toAlarm(model.habits(), usual);
    Span week = model.openWeekdays(day, plain);
    if (scale.logarithmic()) {
      margins =
          new Margins(
                  DaysOff.marginBelow(day, margins.below(), plain - week.min()), margins.above())
              .after(model.shifts().run().mean());
    }
    Span learned =
        new Span(
            scale.amount(centres.min() - width * margins.below()),
            scale.amount(centres.max() + width * margins.above()));
    if (model.habits().kind() == MetricKind.COUNT) {
      learned = new Span(Math.floor(learned.min()), Math.ceil(learned.max()));
    }
    if (scale.logarithmic()) {
      boolean mayBeEmpty =
          usual <= FAINT * scale.amount(week.max()) || mayBeEmpty(model, day, usual);
      learned = new Span(least(model.habits(), learned.min(), mayBeEmpty), learned.max());
    }
    Span allowed = model.pardons().widen(learned, day, usual, scale);
    return new Expectation(usual, margins, learned, allowed, basis(model, day, effect, week));
  }

  double amount() {
    return basis == Basis.CLOSED_DAY ? 0 : usual;
  }

  private static boolean mayBeEmpty(AmountModel model, LocalDate day, double usual) {
    boolean sparse = model.habits().kind() == MetricKind.COUNT && usual < SPARSE;
    return model.emptyDays().mayBeEmpty(day) || (sparse && model.emptyDays().onOpenDays() > 0);
  }

  /** However wide the band, a day with nothing alarms unless that is usual. */
  private static double least(Habits habits, double min, boolean mayBeEmpty) {
    return switch (habits.kind()) {
      case COUNT -> mayBeEmpty ? 0 : Math.max(min, 1);
      case SHARE -> mayBeEmpty ? 0 : min;
      case NUMBER -> mayBeEmpty ? -habits.scale().trace() : Math.max(min, habits.scale().trace());
    };
  }

  private static Basis basis(AmountModel model, LocalDate day, MonthDays.Effect effect, Span week) {
    if (model.emptyDays().isClosed(Week.position(day))) {
      return Basis.CLOSED_DAY;
    }
    if (effect.expected() != 0) {
      return MonthDays.isMonthEnd(day) ? Basis.MONTH_END : Basis.DAY_OF_MONTH;
    }
    if (model.shifts().wayBackOn(day) != 0) {
      return Basis.NEW_LEVEL;
    }
    boolean alike = model.habits().scale().logarithmic() && week.max() - week.min() < NOTICEABLE;
    return alike ? Basis.EVERY_DAY : Basis.WEEKDAY;
  }
}
