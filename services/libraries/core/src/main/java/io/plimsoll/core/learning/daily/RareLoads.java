package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.List;

/**
 * The newest loads of a growing series. Where they are weeks apart, weekdays say nothing, so they
 * alone tell the size of a load and the days of the month on which one is due.
 */
record RareLoads(MonthlyEvents loads) {
  static final RareLoads NONE = new RareLoads(MonthlyEvents.NONE);

  /** More than a week, and less than half a month that a weekend has shortened. */
  private static final int MIN_DAYS_APART = 10;

  private static final int LOADS_COMPARED = 8;

  /** One load in this many may keep to no day of the month. */
  private static final int LOADS_PER_EXCEPTION = 4;

  /** A few loads say little about their spread, so one may always be off by this logarithm. */
  private static final double MIN_MARGIN = 0.4;

  private static final double SPREAD_FACTOR = 4;

  /** For this many days after a load, one above this part of its size is a duplicate. */
  private static final int DUPLICATE_DAYS = 5;

  private static final double SECOND_LOAD_SHARE = 0.7;

  RareLoads plus(LocalDate day, double size, ReadingLabel label) {
    MonthlyEvents known =
        label == ReadingLabel.REBASELINE
            ? new MonthlyEvents(
                loads.events().stream().map(it -> new MonthlyEvents.Event(it.day(), size)).toList())
            : loads;
    return new RareLoads(known.plus(day, size));
  }

  /** Whether there are too few to tell how far apart they come. */
  boolean areFew() {
    return loads.events().size() < 2;
  }

  boolean areRare() {
    List<MonthlyEvents.Event> newest = newest();
    return DoubleVector.of(
                Math.max(0, newest.size() - 1),
                at -> (double) Weekdays.daysBetween(newest.get(at).day(), newest.get(at + 1).day()))
            .median()
        >= MIN_DAYS_APART;
  }

  ExpectedAmount expected(AmountModel model, LocalDate day, double width) {
    MonthlyEvents.Match match = loads.on(day, (one, other) -> true);
    List<MonthlyEvents.Event> newest = newest();
    DoubleVector sizes = DoubleVector.of(newest.size(), at -> newest.get(at).size());
    boolean due = false;
    if (match != null && match.recurrence().past().size() > 1 && keepToDaysOfTheMonth(newest)) {
      sizes = match.recurrence().sizes();
      due = match.due();
    }
    double usual = sizes.median();
    double spread = sizes.map(size -> Math.abs(StrictMath.log(size / usual))).median();
    double margin = Math.max(MIN_MARGIN, SPREAD_FACTOR * spread);
    double factor = StrictMath.exp(width * margin);
    NumberInterval band = new NumberInterval(usual / factor, usual * factor);
    if (model.traits().kind().isCount()) {
      band = CountingNoise.widen(band, usual, width);
    }
    boolean justLoaded = loads.anySince(day.minusDays(DUPLICATE_DAYS));
    NumberInterval learned =
        due
            ? new NumberInterval(
                ExpectedAmount.lowerLimit(model.traits(), band.min(), false), band.max())
            : new NumberInterval(0, justLoaded ? SECOND_LOAD_SHARE * usual : band.max());
    return new ExpectedAmount(
        usual,
        new Margins(margin, margin),
        learned,
        model.acceptedOutliers().widen(learned, day, usual, model.traits().scale()),
        due ? ForecastBasis.ofMonthly(day) : ForecastBasis.BETWEEN_LOADS);
  }

  private List<MonthlyEvents.Event> newest() {
    List<MonthlyEvents.Event> all = loads.events();
    return all.subList(Math.max(0, all.size() - LOADS_COMPARED), all.size());
  }

  private static boolean keepToDaysOfTheMonth(List<MonthlyEvents.Event> loads) {
    if (loads.size() >= LOADS_PER_EXCEPTION
        && loads.stream().map(it -> it.day().getDayOfWeek()).distinct().count() == 1) {
      return false;
    }
    long[] places = loads.stream().mapToLong(MonthlyEvents.Event::places).toArray();
    long once = 0;
    long twice = 0;
    for (long place : places) {
      twice |= once & place;
      once |= place;
    }
    int exceptions = 0;
    for (long place : places) {
      exceptions += (place & twice) == 0 ? 1 : 0;
    }
    return exceptions * LOADS_PER_EXCEPTION <= places.length;
  }
}
