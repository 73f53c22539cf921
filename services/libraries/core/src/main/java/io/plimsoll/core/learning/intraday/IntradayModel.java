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
    IntradaySeasonality rhythm,
    HourlyErrors hours,
    IntradayCatchUp backlog,
    Rebase rebase,
    Observation before,
    LocalTime firstTime,
    IntradayReadings trace,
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

  public @Nullable IntradayForecast pace(Observation latest, double width) {
    if (!rhythm.isKnown()) {
      return null;
    }
    return new IntradayForecast(
        rhythm.grows(),
        rhythm.clock().start(),
        (int) Math.max(1, Math.round(rhythm.cadence())),
        rhythm.workingDay().or(rhythm.weekend()).points().floats(),
        rhythm.weekend().or(rhythm.workingDay()).points().floats(),
        hours.margins(rhythm.grows() ? LEAST_GROWTH_MARGIN : 0, width).floats(),
        hours.idleHours(),
        latest.time(),
        latest.value(),
        isRebased(latest.day()) ? rebase.factor() : 1,
        backlog.due().max(),
        backlog.due().min());
  }

  public boolean isRebased(LocalDate day) {
    return !day.isAfter(rebase.until());
  }

  /** Learns from the day that {@code close} ended, and begins the one that {@code first} opens. */
  public IntradayModel nextDay(Observation close, @Nullable DailyModel model, Observation first) {
    boolean grows = model != null && model.traits().behaviour() == GrowthPattern.GROWS;
    boolean same = grows == rhythm.grows();
    IntradaySeasonality known = same ? rhythm : IntradaySeasonality.none(grows, rhythm.clock());
    IntradaySeasonality learned =
        model == null ? known : known.plus(before, close, trace, model, disturbed);
    return new IntradayModel(
        learned,
        same ? hours.nextDay() : HourlyErrors.NONE,
        same ? backlog : IntradayCatchUp.NONE,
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
    BusinessDayClock clock = rhythm.clock();
    int second = clock.second(reading.time());
    if (trace.readings() > 0 && clock.second(previous.time()) - second > BusinessDayClock.DAY / 2) {
      IntradaySeasonality moved = rhythm.by(BusinessDayClock.between(before.time(), firstTime));
      return new IntradayModel(
          moved, hours, backlog, rebase, before, firstTime, IntradayReadings.NONE, true);
    }
    IntradayReadings longer =
        trace.plus(
            second, reading.value(), SeriesTraits.change(previous.value(), reading.value()) != 0);
    return new IntradayModel(rhythm, hours, backlog, rebase, before, firstTime, longer, disturbed);
  }

  /** Learns how far a reading missed, unless it was a fault or its repair. */
  public IntradayModel judged(ExpectedStep step, Observation reading) {
    int hour = rhythm.clock().hour(reading.time());
    double amount = SeriesTraits.change(step.start(), reading.value());
    double surplus = rhythm.grows() ? amount - step.amount() : 0;
    boolean empty = rhythm.grows() && amount == 0;
    boolean ordinary = step.allowed().contains(amount);
    return switch (reading.mark()) {
      case QUIET ->
          with(hours, ordinary ? backlog.afterOrdinaryLoad() : backlog.afterFault(surplus), true);
      case FALSE_ALARM -> with(hours.accept(hour, step.error(amount), empty), backlog, disturbed);
      case REBASELINE -> {
        double factor = amount / step.amount();
        Rebase rebased =
            new Rebase(
                Double.isFinite(factor) && (factor >= 0 || !rhythm.grows()) ? factor : 1,
                reading.day().plusDays(1));
        yield new IntradayModel(
            rhythm, hours, IntradayCatchUp.NONE, rebased, before, firstTime, trace, true);
      }
      case NONE -> unmarked(step, reading, surplus, empty);
    };
  }

  /** The first alarm of a run counts, up to a limit, or a heavy tail would never be learned. */
  private IntradayModel unmarked(
      ExpectedStep step, Observation reading, double surplus, boolean empty) {
    int hour = rhythm.clock().hour(reading.time());
    double amount = SeriesTraits.change(step.start(), reading.value());
    if (step.allowed().contains(amount)) {
      boolean rebased = isRebased(reading.day());
      boolean nothingWasDue = empty && step.amounts().min() < step.unit();
      return with(
          rebased || nothingWasDue ? hours : withError(step, hour, amount, empty, 1),
          backlog.afterOrdinaryLoad(),
          disturbed || rebased);
    }
    if (step.band().contains(reading.value())) {
      return with(hours, backlog.afterRepair(surplus), true);
    }
    boolean counts = rhythm.hasChanged() || backlog.readingsLeft() == 0;
    return with(
        counts ? withError(step, hour, amount, empty, 0.5) : hours,
        backlog.afterFault(surplus),
        true);
  }

  /** The hours with one more miss, which counts for at most so many of its hour's margins. */
  private HourlyErrors withError(
      ExpectedStep step, int hour, double amount, boolean empty, double margins) {
    return empty
        ? hours.plusEmpty(hour)
        : hours.plusError(
            hour, Math.min(step.error(amount), margins * step.pace().margins().get(hour)));
  }

  private IntradayModel with(
      HourlyErrors newHours, IntradayCatchUp newBacklog, boolean isDisturbed) {
    return new IntradayModel(
        rhythm, newHours, newBacklog, rebase, before, firstTime, trace, isDisturbed);
  }
}
