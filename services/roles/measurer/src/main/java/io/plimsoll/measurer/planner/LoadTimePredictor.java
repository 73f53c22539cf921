package io.plimsoll.measurer.planner;

import static java.util.Comparator.comparing;

import io.plimsoll.core.history.BusinessCalendar;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns when the next load is due from what followed the same moment of the last four weeks. That
 * one idea covers a load every quarter of an hour, nights without any, weekends and months.
 */
final class LoadTimePredictor {
  private static final Duration LEAST_SPAN = Duration.ofDays(7).minusHours(12);
  private static final int LEAST_LOADS = 3;
  private static final int WEEKS = 4;

  /** From this many weeks on, the latest answer is taken for an outage and left out. */
  private static final int MIN_WEEKS_TO_TRIM = 3;

  private static final Duration LEAST_GRACE = Duration.ofMinutes(10);
  private static final int GRACES_PER_USUAL_GAP = 8;

  /** Irregular loads get a grace of some times the delay that one recent load in ten exceeded. */
  private static final int GRACE_IN_DELAYS = 4;

  private static final int RECENT_LOADS = 100;

  private final NavigableSet<Instant> loads;
  private final BusinessCalendar businessCalendar;

  LoadTimePredictor(LoadTimes arrivals, BusinessCalendar businessCalendar) {
    this.loads = new TreeSet<>(arrivals.times());
    this.businessCalendar = businessCalendar;
  }

  /** When the next load will be overdue. Empty until there have been three loads over a week. */
  Optional<Instant> deadline(@Nullable Duration grace) {
    if (loads.size() < LEAST_LOADS
        || Duration.between(loads.first(), loads.last()).compareTo(LEAST_SPAN) < 0) {
      return Optional.empty();
    }
    Optional<Instant> expected = after(loads.last());
    while (expected.flatMap(businessCalendar::endOfQuietAt).isPresent()) {
      expected = expected.flatMap(businessCalendar::endOfQuietAt).map(this::resumingAt);
    }
    return expected.map(time -> time.plus(grace != null ? grace : usualGrace()));
  }

  private Optional<Instant> after(Instant load) {
    List<Instant> candidates = new ArrayList<>();
    for (int weeks = 1; weeks <= WEEKS; weeks++) {
      Instant then = shifted(load, -weeks);
      Instant counterpart = nearest(then);
      Instant next = loads.higher(counterpart);
      if (next != null
          && counterpart.isBefore(load)
          && !then.isBefore(loads.first().minus(Duration.ofHours(12)))
          && !businessCalendar.isQuietBetween(counterpart, next)) {
        // The same time of the week, or after the same gap: an early or a late load shifts nothing.
        candidates.add(
            Collections.max(
                List.of(shifted(next, weeks), load.plus(Duration.between(counterpart, next)))));
      }
    }
    return trimmedLatest(candidates);
  }

  /** The first load after a quiet period, going by the newest weeks from before it. */
  private Instant resumingAt(Instant end) {
    long since = ChronoUnit.DAYS.between(loads.last(), end) / 7 + 1;
    List<Instant> candidates = new ArrayList<>();
    for (long weeks = since; weeks < since + WEEKS; weeks++) {
      Instant then = shifted(end, -weeks);
      Instant next = loads.ceiling(then);
      if (next != null && !then.isBefore(loads.first())) {
        candidates.add(shifted(next, weeks));
      }
    }
    return trimmedLatest(candidates).filter(end::isBefore).orElse(end.plus(Duration.ofDays(1)));
  }

  private static Optional<Instant> trimmedLatest(List<Instant> candidates) {
    return candidates.stream()
        .sorted(Comparator.reverseOrder())
        .skip(candidates.size() >= MIN_WEEKS_TO_TRIM ? 1 : 0)
        .findFirst();
  }

  private Duration usualGrace() {
    List<Instant> recent = loads.descendingSet().stream().limit(RECENT_LOADS).toList();
    List<Duration> gaps = new ArrayList<>();
    List<Duration> delays = new ArrayList<>(List.of(Duration.ZERO));
    for (int index = 1; index < recent.size(); index++) {
      Instant load = recent.get(index);
      Instant next = recent.get(index - 1);
      gaps.add(Duration.between(load, next));
      after(load)
          .filter(it -> !businessCalendar.isQuietBetween(load, next))
          .ifPresent(expected -> delays.add(Duration.between(expected, next)));
    }
    return Collections.max(
        List.of(
            LEAST_GRACE,
            quantile(gaps, 0.5).dividedBy(GRACES_PER_USUAL_GAP),
            quantile(delays, 0.9).multipliedBy(GRACE_IN_DELAYS)));
  }

  private static Duration quantile(List<Duration> durations, double share) {
    return durations.stream().sorted().toList().get((int) (share * (durations.size() - 1)));
  }

  private Instant nearest(Instant time) {
    return Stream.concat(
            Stream.ofNullable(loads.floor(time)), Stream.ofNullable(loads.higher(time)))
        .min(comparing(load -> Duration.between(load, time).abs()))
        .orElseThrow();
  }

  /** On the wall clock, which is what schedules follow. */
  private Instant shifted(Instant time, long weeks) {
    return time.atZone(businessCalendar.zone()).plusWeeks(weeks).toInstant();
  }
}
