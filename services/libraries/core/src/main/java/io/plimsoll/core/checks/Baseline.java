package io.plimsoll.core.checks;

import static java.time.ZoneOffset.UTC;
import static java.util.Comparator.comparing;

import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.DayValue;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The earlier value that a check compares with.
 *
 * @param days how far back it reaches, for the kinds that count days; otherwise 1
 */
public record Baseline(Kind kind, int days, Calendar calendar, DayValue dayValue) {

  /** A hundred years: longer than any history that is kept. */
  public static final int MAX_DAYS = 36_500;

  /** How far from the same time of day a reading may lie. */
  private static final Duration SAME_TIME = Duration.ofHours(1);

  /** Which days it reads. Only the previous scan can lie in the day being judged. */
  public enum Kind {
    DAYS_AGO,
    /** As {@link #DAYS_AGO}, provided that each day between holds data too. */
    UNBROKEN_DAYS_AGO,
    MEAN_OF_DAYS,
    MONTH_START,
    /** The latest other day that holds data, even one that lies ahead. */
    PREVIOUS_CYCLE,
    /** The latest earlier day that holds data. */
    EARLIER_CYCLE,
    PREVIOUS_SCAN,
    /** The reading nearest to the same time of the day before. */
    SAME_TIME
  }

  /**
   * The days whose mean is the baseline. With none there is no baseline.
   *
   * @param missing the days that it needs and history lacks, if that is why
   * @param reading set if the baseline is this one reading of its day
   */
  public record Lookup(
      Baseline baseline, List<Day> days, List<LocalDate> missing, @Nullable Ratio reading) {

    /** How many readings the baseline is the average of, if it is one day's average; else 1. */
    public long averaged(Function<Day, Optional<DailyWindow>> windowOn) {
      return reading == null && days.size() == 1 && baseline.dayValue() == DayValue.AVERAGE
          ? windowOn.apply(days.get(0)).map(DailyWindow::count).orElse(1L)
          : 1;
    }

    /** Empty unless each of the days has a value. */
    public Optional<Ratio> mean(Function<Day, Optional<Ratio>> valueOn) {
      if (reading != null) {
        return Optional.of(reading);
      }
      List<Ratio> values = days.stream().flatMap(day -> valueOn.apply(day).stream()).toList();
      return values.stream()
          .reduce(Ratio::plus)
          .filter(sum -> values.size() == days.size())
          .map(sum -> sum.dividedBy(Ratio.of(days.size())));
    }
  }

  public Baseline {
    if (days < 1 || days > MAX_DAYS) {
      throw new InvalidInputException("days", "must be from 1 to " + MAX_DAYS);
    }
  }

  public Lookup find(Series series, ReadingTime moment, ZoneId zone, History history) {
    Day today = moment.day(calendar);
    Day never = Day.lastOf(calendar);
    List<Day> needed =
        switch (kind) {
          case DAYS_AGO -> List.of(today.minusDays(days));
          case UNBROKEN_DAYS_AGO, MEAN_OF_DAYS ->
              IntStream.rangeClosed(1, days).mapToObj(today::minusDays).toList();
          case MONTH_START ->
              Stream.of(today.minusDays(today.date().getDayOfMonth() - 1))
                  .filter(first -> !first.equals(today))
                  .toList();
          case PREVIOUS_CYCLE ->
              history
                  .newestBefore(series, never)
                  .flatMap(
                      day ->
                          day.equals(today)
                              ? history.newestBefore(series, today)
                              : Optional.of(day))
                  .stream()
                  .toList();
          case EARLIER_CYCLE -> history.newestBefore(series, today).stream().toList();
          case PREVIOUS_SCAN -> history.newestBefore(series, never).stream().toList();
          case SAME_TIME -> List.of();
        };
    if (kind == Kind.SAME_TIME) {
      return nearest(series, moment.takenAt().atZone(zone).minusDays(days).toInstant(), history);
    }
    List<LocalDate> missing =
        needed.stream()
            .filter(day -> history.window(series, day).isEmpty())
            .map(Day::date)
            .toList();
    if (!missing.isEmpty()) {
      return new Lookup(this, List.of(), missing, null);
    }
    return new Lookup(
        this,
        kind == Kind.UNBROKEN_DAYS_AGO ? List.of(today.minusDays(days)) : needed,
        List.of(),
        null);
  }

  private Lookup nearest(Series series, Instant time, History history) {
    Function<Instant, Day> dayOf = it -> new Day(Calendar.UTC_DAY, LocalDate.ofInstant(it, UTC));
    Function<Sample, Duration> distance = it -> Duration.between(it.takenAt(), time).abs();
    return Stream.of(time.minus(SAME_TIME), time.plus(SAME_TIME))
        .map(dayOf)
        .distinct()
        .flatMap(
            day ->
                Stream.of(
                    history.samplesBackFrom(series, day, time),
                    history.samplesFrom(series, day, time)))
        .flatMap(
            side -> side.filter(it -> !Trigger.of(it.id()).bringsHistory()).findFirst().stream())
        .filter(sample -> distance.apply(sample).compareTo(SAME_TIME) <= 0)
        .min(comparing(distance))
        .map(
            sample ->
                new Lookup(this, List.of(dayOf.apply(sample.takenAt())), List.of(), sample.value()))
        .orElse(new Lookup(this, List.of(), List.of(), null));
  }

  /** Its name in a check's {@code baselines}. */
  public String label() {
    return switch (kind) {
      case DAYS_AGO, UNBROKEN_DAYS_AGO -> days + "d";
      case MEAN_OF_DAYS -> "mean_" + days + "d";
      case MONTH_START -> "month_start";
      case PREVIOUS_CYCLE, EARLIER_CYCLE -> "previous_cycle";
      case PREVIOUS_SCAN -> "previous_scan";
      case SAME_TIME -> "same_time_" + days + "d";
    };
  }
}
