package io.plimsoll.core.auto;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.guards.HourlyProfile;
import io.plimsoll.core.auto.guards.StreamState;
import io.plimsoll.core.auto.rhythm.DayBoundary;
import io.plimsoll.core.auto.rhythm.RowsByHour;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Decides which of a table's days a reading finds complete, and notes how they came. */
final class NewDays {
  /** A day with less than this share of its usual rows has only strays so far. */
  private static final double STRAYS = 0.1;

  /** A day that has grown by this much since it was first seen was unfinished then. */
  private static final double GROWN = 1.1;

  /** A table that is loaded several times a day is never further behind than this. */
  static final Duration BETWEEN_LOADS = Duration.ofHours(8);

  private final TableState before;
  private final TableReading reading;
  private final boolean isFirst;
  private final NavigableMap<LocalDate, Long> seen;
  private final StreamState stream;
  private final boolean isStream;
  private final boolean endsAtMidnight;
  private final boolean restsBetweenLoads;

  /** Takes the rows of each day up to today, as they are now. */
  NewDays(
      TableState before,
      boolean isFirst,
      TableReading reading,
      AutoSettings settings,
      DayBoundary boundary,
      NavigableMap<LocalDate, Long> seen) {
    this.before = before;
    this.isFirst = isFirst;
    this.reading = reading;
    this.seen = seen;
    this.endsAtMidnight = boundary.hour() == 0;
    this.restsBetweenLoads = boundary.restsBetweenLoads();
    this.stream = endsAtMidnight && !restsBetweenLoads ? withUnfinishedDays() : StreamState.NONE;
    this.isStream =
        (settings.kind() == null || settings.kind() == AutoSettings.Kind.TOTAL)
            ? stream.isStream(seen.navigableKeySet())
            : settings.kind() == AutoSettings.Kind.STREAM;
  }

  StreamState stream() {
    return stream;
  }

  boolean isStream() {
    return isStream;
  }

  /** The last day of a stream that can get no more rows. */
  LocalDate endedThrough() {
    LocalDateTime newest = reading.timeline().newest();
    int behind = stream.allowedSilentHours();
    if (reading.timeline().hours().isEmpty()) {
      behind = 2;
    } else if (new HourlyProfile(reading.timeline(), day -> true).isSparse()) {
      behind = Math.max(behind, StreamState.HOURS_IF_UNKNOWN);
    }
    LocalDate byClock = reading.now().minusHours(behind).toLocalDate();
    LocalDate byRows =
        seen.isEmpty() ? LocalDate.EPOCH : newest != null ? newest.toLocalDate() : seen.lastKey();
    return Collections.max(List.of(byClock, byRows)).minusDays(1);
  }

  /**
   * The days after the newest that was complete, through the newest that is now.
   *
   * @param isDue whether a day's rows should have come, so that even a few are its load
   */
  NavigableMap<LocalDate, Long> complete(Predicate<LocalDate> isDue) {
    NavigableMap<LocalDate, Long> days =
        new TreeMap<>(seen.tailMap(before.counts().newest(), false));
    if (isStream) {
      return days.headMap(endedThrough(), true);
    }
    while (!days.isEmpty()
        && !isDue.test(days.lastKey())
        && isStillComing(days.lastKey(), days.lastEntry().getValue(), days.size() > 1)) {
      days.pollLastEntry();
    }
    return days;
  }

  /**
   * A reading that nobody asked for can fall in the middle of a load, so it looks once more. Where
   * days end with their loads, a load that is later than usual brings a part of the next day.
   */
  private boolean isStillComing(LocalDate day, long rows, boolean cameWithOthers) {
    DayCounts counts = countsBefore(day);
    long earlier = before.open().getOrDefault(day, 0L);
    boolean loading = earlier != rows && (earlier > 0 || counts.isLow(day, rows));
    boolean overshot =
        (!endsAtMidnight || (restsBetweenLoads && day.equals(reading.today())))
            && !isFirst
            && counts.isLow(day, rows)
            && (cameWithOthers || earlier == rows);
    return (before.shape() != TableState.Shape.MOVING || !endsAtMidnight)
        && (rows < STRAYS * counts.typical(day)
            || overshot
            || (loading && reading.cause() == TableReading.Cause.TIMER && !isFirst));
  }

  private StreamState withUnfinishedDays() {
    LocalDate today = reading.today();
    long rowsToday = seen.getOrDefault(today, 0L);
    boolean unfinished =
        reading.timeline().hours().isEmpty()
            ? isFirst && rowsToday > 0 && countsBefore(today).isLow(today, rowsToday)
            : new HourlyProfile(reading.timeline(), day -> true).isUnfinished(reading.now());
    if (unfinished) {
      return before.stream()
          .unfinished(requireNonNullElse(seen.lowerKey(today), today.minusDays(1)), today);
    }
    LocalDateTime newest = reading.timeline().newest();
    if (isFirst && newest != null && endsEarly(newest)) {
      LocalDate day = newest.toLocalDate();
      return before.stream()
          .unfinished(requireNonNullElse(seen.lowerKey(day), day.minusDays(1)), day);
    }
    LocalDate lastRead = reading.calendar().dateOf(before.readAt());
    long earlier = before.open().getOrDefault(lastRead, 0L);
    return earlier > 0 && seen.getOrDefault(lastRead, 0L) > GROWN * earlier
        ? before.stream().unfinished(lastRead)
        : before.stream();
  }

  /**
   * Whether the rows end a few hours ago and before their day does, as between two loads of a day.
   */
  private boolean endsEarly(LocalDateTime newest) {
    if (reading.timeline().hours().isEmpty()) {
      return false;
    }
    RowsByHour usual = RowsByHour.of(reading.timeline());
    return newest.plus(BETWEEN_LOADS).isAfter(reading.now())
        && usual.isSpread()
        && !usual.isSparse()
        && !usual.endsAt(newest, 0);
  }

  private DayCounts countsBefore(LocalDate day) {
    return isFirst ? DayCounts.NONE.plus(seen.headMap(day)) : before.counts();
  }
}
