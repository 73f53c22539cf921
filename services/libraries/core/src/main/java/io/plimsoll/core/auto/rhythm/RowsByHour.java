package io.plimsoll.core.auto.rhythm;

import io.plimsoll.core.timeline.Timeline;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How a table's rows spread over the hours of a day.
 *
 * @param shares of each hour, from 0 to 23
 * @param rowsPerDay of the days that have any
 */
public record RowsByHour(List<Double> shares, double rowsPerDay) {
  private static final int HOURS = 24;

  /** Less than this share of a day's rows makes no difference to it. */
  private static final double SLIGHT = 0.08;

  /** So few rows may be absent by chance. */
  private static final int FEW_ROWS = 5;

  /** An hour is busy with this share of the rows. */
  private static final double BUSY = 0.005;

  /** Stamps of loads have no more hours in a day than this. */
  private static final int HOURS_OF_STAMPS = 2;

  public static RowsByHour of(Timeline timeline) {
    long[] rows = new long[HOURS];
    timeline.hours().forEach((time, count) -> rows[time.getHour()] += count);
    double all = (double) LongStream.of(rows).sum();
    long days =
        timeline.hours().keySet().stream().map(LocalDateTime::toLocalDate).distinct().count();
    boolean stamps = timeline.hours().size() <= HOURS_OF_STAMPS * days && all > FEW_ROWS * days;
    return new RowsByHour(
        stamps ? List.of() : LongStream.of(rows).mapToObj(it -> it / all).toList(), all / days);
  }

  /** Whether rows are dated all through the day, and not stamped by their load. */
  public boolean isSpread() {
    return shares.stream().filter(share -> share > 0).count() > 3;
  }

  public boolean isSparse() {
    return rowsPerDay < 4 * FEW_ROWS;
  }

  /** The whole hours after one time and before another in which rows usually come. */
  long busyHoursBetween(LocalDateTime from, LocalDateTime to) {
    return sharesBetween(from, to).filter(share -> share >= BUSY).count();
  }

  /** The rows that those hours usually have, of a day at most. */
  double rowsBetween(LocalDateTime from, LocalDateTime to) {
    return rowsPerDay * sharesBetween(from, to).sum();
  }

  private DoubleStream sharesBetween(LocalDateTime from, LocalDateTime to) {
    long whole = Duration.between(from.truncatedTo(ChronoUnit.HOURS), to).toHours() - 1;
    return IntStream.rangeClosed(1, shares.isEmpty() ? 0 : (int) Math.min(HOURS, whole))
        .mapToDouble(later -> shares.get((from.getHour() + later) % HOURS));
  }

  /** Whether a load whose newest row has this time ended at an hour, give or take a few rows. */
  public boolean endsAt(LocalDateTime newest, int hour) {
    int next = newest.getHour() + 1;
    double lacking =
        IntStream.range(0, Math.floorMod(hour - next, HOURS))
            .mapToDouble(later -> shares.get((next + later) % HOURS))
            .sum();
    return lacking <= SLIGHT || lacking >= 1 - SLIGHT || lacking * rowsPerDay < FEW_ROWS;
  }
}
