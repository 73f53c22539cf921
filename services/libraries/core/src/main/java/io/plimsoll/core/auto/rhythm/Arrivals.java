package io.plimsoll.core.auto.rhythm;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.input.Times;
import io.plimsoll.core.learning.math.Weekdays;
import io.plimsoll.core.timeline.Timeline;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * When a table's newest days came, oldest first, and how its loads are reported.
 *
 * @param reported whether a load event brought the newest
 * @param idleLoads the load events since then that brought nothing
 * @param idleLoadsBefore as many before it
 * @param columnMisleads whether its load column has told a time that cannot be true
 */
public record Arrivals(
    List<Arrival> all,
    boolean reported,
    int idleLoads,
    int idleLoadsBefore,
    boolean columnMisleads) {
  public static final Arrivals NONE = new Arrivals(List.of(), false, 0, 0, false);

  /** A table whose day is dated at a month's start or end may be loaded a month later. */
  private static final int LONGEST_LAG_DAYS = 45;

  /** With nothing to show a longer lag, the rows of a rare load are taken to come within this. */
  private static final int PRESUMED_LAG_DAYS = 2;

  /** Closing a month takes longer. */
  private static final int PRESUMED_LAG_DAYS_AT_MONTH_END = 6;

  /** A daily table that is further behind than a weekly load can leave it has stopped. */
  static final int LONGEST_DAILY_LAG_DAYS = 9;

  /** A load time is often that at which the load began. */
  private static final Duration LOAD_DURATION = Duration.ofMinutes(90);

  /** What the first reading of a table tells, whose newest day is there and whose next is not. */
  public static Arrivals atFirstSight(
      Timeline timeline, LocalDate newest, LocalDate next, LocalDateTime now) {
    NavigableMap<LocalDate, LocalDateTime> loads = timeline.loadedAt().headMap(newest, true);
    if (loads.containsKey(newest)
        && !Collections.max(loads.values()).isAfter(now.plus(Times.CLOCK_SKEW))) {
      // The oldest load may have brought all of the past at once.
      LocalDateTime oldest = Collections.min(loads.values()).plus(LOAD_DURATION);
      List<Arrival> all =
          loads.entrySet().stream()
              .filter(it -> it.getKey().equals(newest) || it.getValue().isAfter(oldest))
              .filter(
                  it ->
                      it.getValue().isBefore(it.getKey().plusDays(LONGEST_LAG_DAYS).atStartOfDay()))
              .map(it -> Arrival.at(it.getKey(), it.getValue(), false))
              .toList();
      if (!all.isEmpty()) {
        return new Arrivals(all, false, 0, 0, false);
      }
    }
    boolean endsMonth = newest.getDayOfMonth() == newest.lengthOfMonth();
    long period = Weekdays.daysBetween(newest, next);
    long longestLag =
        endsMonth || period > 20
            ? LONGEST_LAG_DAYS
            : LONGEST_DAILY_LAG_DAYS + (period > 3 ? period : 0);
    if (now.isAfter(next.plusDays(longestLag).atStartOfDay())) {
      return NONE;
    }
    LocalDateTime presumed =
        newest
            .plusDays(endsMonth && period > 7 ? PRESUMED_LAG_DAYS_AT_MONTH_END : PRESUMED_LAG_DAYS)
            .atStartOfDay();
    boolean showsLag = now.isAfter(next.atStartOfDay());
    return new Arrivals(
        List.of(
            Arrival.between(
                newest,
                now.minusDays(period),
                showsLag || now.isBefore(presumed) ? now : presumed,
                false)),
        false,
        0,
        0,
        false);
  }

  /**
   * Adds a day that was not there at one reading and is at the next.
   *
   * @param loadedAt what its load column says. If that cannot be true, as when the column is in
   *     another zone, the column is no longer believed.
   */
  public Arrivals plus(
      LocalDate day,
      LocalDateTime before,
      LocalDateTime now,
      boolean byLoad,
      @Nullable LocalDateTime loadedAt) {
    boolean credible =
        loadedAt != null
            && !columnMisleads
            && loadedAt.isAfter((byLoad ? now.minusHours(4) : before).minus(LOAD_DURATION))
            && loadedAt.isBefore(now.plus(Times.CLOCK_SKEW));
    Arrival arrival = Arrival.between(day, before, now, true);
    if (byLoad) {
      arrival = Arrival.at(day, now, true);
    } else if (credible && requireNonNull(loadedAt).isAfter(before)) {
      // Only a reading shortly before can show that the column agrees with the clock.
      arrival = Arrival.at(day, loadedAt, anyObserved() || before.plusHours(4).isAfter(now));
    }
    List<Arrival> kept = new ArrayList<>(all);
    kept.removeIf(it -> loadedAt != null && !credible && !it.observed());
    kept.add(arrival);
    return new Arrivals(
        List.copyOf(kept.subList(Math.max(0, kept.size() - Timeline.LOAD_DAYS), kept.size())),
        byLoad,
        0,
        idleLoads,
        loadedAt != null && !credible);
  }

  public Arrivals afterIdleLoad() {
    return new Arrivals(all, reported, idleLoads + 1, idleLoadsBefore, columnMisleads);
  }

  public boolean anyObserved() {
    return all.stream().anyMatch(Arrival::observed);
  }
}
