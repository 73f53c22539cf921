package io.plimsoll.core.learning.intraday;

import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.daily.DailyModel;
import io.plimsoll.core.learning.daily.GrowthPattern;
import io.plimsoll.core.learning.daily.SeriesTraits;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * Follows the readings within a day, for tables that are loaded many times a day.
 *
 * @param before the last reading of the day before
 * @param disturbed whether today held a fault or its repair
 */
public record IntradayModel(
    IntradaySeasonality seasonality,
    HourlyErrors hours,
    IntradayCatchUp catchUp,
    Rebase rebase,
    Observation before,
    LocalTime firstTime,
    IntradayReadings readings,
    boolean disturbed) {
  /** Loads vary more than days do, however even the first weeks were. */
  private static final double LEAST_GROWTH_MARGIN = 0.1;

  /** A rebaseline, which holds until the next day has shown the new level in full. */
  record Rebase(double factor, LocalDate until) {
    static final Rebase NONE = new Rebase(1, LocalDate.MIN);
  }

  public static IntradayModel start(Observation first) {
    return new IntradayModel(
        IntradaySeasonality.none(false, BusinessDayClock.MIDNIGHT),
        HourlyErrors.NONE,
        IntradayCatchUp.NONE,
        Rebase.NONE,
        first,
        first.time(),
        IntradayReadings.NONE,
        false);
  }

  public @Nullable IntradayForecast forecast(Observation latest, double width) {
    if (!seasonality.isKnown()) {
      return null;
    }
    return new IntradayForecast(
        seasonality.grows(),
        seasonality.clock().start(),
        (int) Math.max(1, Math.round(seasonality.cadence())),
        seasonality.workingDay().or(seasonality.weekend()).points().floats(),
        seasonality.weekend().or(seasonality.workingDay()).points().floats(),
        hours.margins(seasonality.grows() ? LEAST_GROWTH_MARGIN : 0, width).floats(),
        hours.idleHours(),
        latest.time(),
        latest.value(),
        isRebased(latest.day()) ? rebase.factor() : 1,
        catchUp.due().max(),
        catchUp.due().min());
  }

  public boolean isRebased(LocalDate day) {
    return !day.isAfter(rebase.until());
  }

  /** Learns from the day that {@code close} ended, and begins the one that {@code first} opens. */
  public IntradayModel nextDay(Observation close, @Nullable DailyModel model, Observation first) {
    boolean grows = model != null && model.traits().growthPattern() == GrowthPattern.GROWS;
    boolean same = grows == seasonality.grows();
    IntradaySeasonality known =
        same ? seasonality : IntradaySeasonality.none(grows, seasonality.clock());
    IntradaySeasonality learned =
        model == null ? known : known.plus(before, close, readings, model, disturbed);
    return new IntradayModel(
        learned,
        same ? hours.nextDay() : HourlyErrors.NONE,
        same ? catchUp : IntradayCatchUp.NONE,
        rebase,
        close,
        first.time(),
        IntradayReadings.NONE,
        false);
  }

  /**
   * Notes a reading. One whose time runs back by half a day shows where the business day begins.
   */
  public IntradayModel plus(Observation previous, Observation reading) {
    BusinessDayClock clock = seasonality.clock();
    int second = clock.second(reading.time());
    if (readings.readings() > 0
        && clock.second(previous.time()) - second > BusinessDayClock.DAY / 2) {
      IntradaySeasonality moved =
          seasonality.withClock(BusinessDayClock.between(before.time(), firstTime));
      return new IntradayModel(
          moved, hours, catchUp, rebase, before, firstTime, IntradayReadings.NONE, true);
    }
    IntradayReadings longer =
        readings.plus(
            second, reading.value(), SeriesTraits.change(previous.value(), reading.value()) != 0);
    return new IntradayModel(
        seasonality, hours, catchUp, rebase, before, firstTime, longer, disturbed);
  }

  /** Learns how far a reading missed, unless it was a fault or its repair. */
  public IntradayModel learnError(ExpectedStep step, Observation reading) {
    int hour = seasonality.clock().hour(reading.time());
    double amount = SeriesTraits.change(step.start(), reading.value());
    double residual = seasonality.grows() ? amount - step.amount() : 0;
    boolean empty = seasonality.grows() && amount == 0;
    boolean ordinary = step.allowed().contains(amount);
    return switch (reading.label()) {
      case QUIET ->
          with(hours, ordinary ? catchUp.afterOrdinaryLoad() : catchUp.afterFault(residual), true);
      case FALSE_ALARM -> with(hours.accept(hour, step.error(amount), empty), catchUp, disturbed);
      case REBASELINE -> {
        double factor = amount / step.amount();
        Rebase rebased =
            new Rebase(
                Double.isFinite(factor) && (factor >= 0 || !seasonality.grows()) ? factor : 1,
                reading.day().plusDays(1));
        yield new IntradayModel(
            seasonality, hours, IntradayCatchUp.NONE, rebased, before, firstTime, readings, true);
      }
      case NONE -> learnUnlabelled(step, reading, residual, empty);
    };
  }

  /** The first alarm of a run counts, up to a limit, or a heavy tail would never be learned. */
  private IntradayModel learnUnlabelled(
      ExpectedStep step, Observation reading, double residual, boolean empty) {
    int hour = seasonality.clock().hour(reading.time());
    double amount = SeriesTraits.change(step.start(), reading.value());
    if (step.allowed().contains(amount)) {
      boolean rebased = isRebased(reading.day());
      boolean nothingWasDue = empty && step.amounts().min() < step.unit();
      return with(
          rebased || nothingWasDue ? hours : withError(step, hour, amount, empty, 1),
          catchUp.afterOrdinaryLoad(),
          disturbed || rebased);
    }
    if (step.band().contains(reading.value())
        || step.repairs().stream().anyMatch(repair -> repair.contains(reading.value()))) {
      return with(hours, IntradayCatchUp.NONE, true);
    }
    boolean counts = seasonality.hasChanged() || catchUp.readingsLeft() == 0;
    return with(
        counts ? withError(step, hour, amount, empty, 0.5) : hours,
        catchUp.afterFault(step.repairRule().isOwedAfter(amount) ? residual : 0),
        true);
  }

  /** The hours with one more miss, which counts for at most so many of its hour's margins. */
  private HourlyErrors withError(
      ExpectedStep step, int hour, double amount, boolean empty, double margins) {
    return empty
        ? hours.plusEmpty(hour)
        : hours.plusError(
            hour, Math.min(step.error(amount), margins * step.intraday().margins().get(hour)));
  }

  private IntradayModel with(
      HourlyErrors newHours, IntradayCatchUp newCatchUp, boolean isDisturbed) {
    return new IntradayModel(
        seasonality, newHours, newCatchUp, rebase, before, firstTime, readings, isDisturbed);
  }
}
