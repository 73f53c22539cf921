package io.plimsoll.core.columns.measures;

import io.plimsoll.core.columns.DayProfile;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** How the rows of earlier days spread over the hours, and how a day differs from that. */
final class UsualHours {
  private static final int HOURS = 24;

  /** Rows that a load stamps fall in no more hours of a day than this. */
  private static final int HOURS_OF_STAMPS = 3;

  /** A stretch of hours without rows, from the day's start. */
  record Gap(int from, int until, double usualShare) {}

  private final double[] shares = new double[HOURS];
  private final boolean isSpread;
  private final NavigableMap<LocalDate, DayProfile> earlier;

  UsualHours(NavigableMap<LocalDate, DayProfile> earlier) {
    this.earlier = earlier;
    List<DayProfile> timed = earlier.values().stream().filter(UsualHours::hasHours).toList();
    for (DayProfile day : timed) {
      for (int hour = 0; hour < HOURS; hour++) {
        shares[hour] += shareOf(day, hour) / timed.size();
      }
    }
    isSpread =
        timed.stream().flatMap(day -> day.hours().stream()).filter(rows -> rows > 0).count()
            > (long) HOURS_OF_STAMPS * timed.size();
  }

  List<Measure> measuresOf(DayProfile day) {
    return isSpread
        ? Stream.of(
                measure(MeasureType.GAP, day, it -> longestGap(it).usualShare()),
                measure(MeasureType.HOURS, day, this::displaced))
            .flatMap(Optional::stream)
            .toList()
        : List.of();
  }

  /** The one in which most rows usually come. */
  Gap longestGap(DayProfile day) {
    Gap longest = new Gap(0, 0, 0);
    int from = 0;
    double share = 0;
    for (int hour = 0; hour < HOURS; hour++) {
      if (day.hours().get(hour) > 0) {
        from = hour + 1;
        share = 0;
      } else {
        share += shares[hour];
      }
      if (share > longest.usualShare) {
        longest = new Gap(from, hour + 1, share);
      }
    }
    return longest;
  }

  /** Kuiper's statistic, which does not mind where a day starts. */
  private double displaced(DayProfile day) {
    double ahead = 0;
    double most = 0;
    double least = 0;
    for (int hour = 0; hour < HOURS; hour++) {
      ahead += shareOf(day, hour) - shares[hour];
      most = Math.max(most, ahead);
      least = Math.min(least, ahead);
    }
    return most - least;
  }

  private Optional<Measure> measure(
      MeasureType type, DayProfile today, ToDoubleFunction<DayProfile> share) {
    return Measure.of(
        type,
        null,
        null,
        today,
        earlier,
        day ->
            hasHours(day)
                ? Estimate.ofShare(share.applyAsDouble(day) * day.rows(), (double) day.rows())
                : Optional.empty());
  }

  private static boolean hasHours(DayProfile day) {
    return day.hours().size() == HOURS && day.rows() > 0;
  }

  private static double shareOf(DayProfile day, int hour) {
    return (double) day.hours().get(hour) / day.rows();
  }
}
