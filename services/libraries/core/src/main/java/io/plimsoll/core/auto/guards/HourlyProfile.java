package io.plimsoll.core.auto.guards;

import io.plimsoll.core.auto.rhythm.RowsByHour;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.Weekdays;
import io.plimsoll.core.timeline.Timeline;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a table's hours usually bring, going by the same hours of earlier weeks. */
public final class HourlyProfile {
  /** Four of each weekday before the newest day. */
  private static final int DAYS = 30;

  /** Of a day's rows, more than this share still to come shows that the day is unfinished. */
  private static final double UNFINISHED = 0.08;

  /** An hour usually has rows if this share of its like had. */
  private static final double USUALLY = 0.7;

  /** A silence in which fewer rows were expected can be chance. */
  private static final int NOTABLE_ROWS = 12;

  /** A span is judged once it usually brings this many rows, or is this long. */
  private static final int ROWS_IN_SPAN = 200;

  /** A table is sparse if fewer hours of a day than this have rows. */
  private static final int SPARSE_HOURS = 8;

  /** No nightly load brings the last of yesterday's rows as soon as this. */
  private static final Duration JUST_NOW = Duration.ofMinutes(10);

  /** A stream may be loaded by the hour. */
  private static final Duration UP_TO_DATE = Duration.ofMinutes(75);

  private static final int LONGEST_SPAN = 6;
  private static final double LEAST_FACTOR = 1.7;

  /**
   * A span alarms at this many times the miss that one earlier span in four exceeded. Faults are
   * rarer than that, so they do not raise it.
   */
  private static final double MISSES = 4.2;

  /**
   * Whole hours without rows.
   *
   * @param hours those that usually have rows
   */
  public record Silence(int hours, long expectedRows) {
    public boolean isNotable() {
      return expectedRows >= NOTABLE_ROWS;
    }
  }

  private final NavigableMap<LocalDateTime, Long> hours;
  private final Predicate<LocalDate> isOpen;
  private final boolean isSpread;
  private final @Nullable LocalDateTime newest;

  /** The whole days, before that of the newest row. Retention may have cut into the oldest. */
  private final List<LocalDate> days;

  private final Map<LocalDate, List<LocalDate>> alike = new HashMap<>();

  /** Takes the days for which rows are expected, and leaves out the others. */
  public HourlyProfile(Timeline timeline, Predicate<LocalDate> isOpen) {
    NavigableMap<LocalDateTime, Long> all = timeline.hours();
    this.hours =
        all.isEmpty()
            ? all
            : new TreeMap<>(
                all.tailMap(all.lastKey().toLocalDate().minusDays(DAYS).atStartOfDay(), true));
    this.isOpen = isOpen;
    this.newest = timeline.newest();
    this.isSpread = !all.isEmpty() && RowsByHour.of(timeline).isSpread();
    LocalDate last = timeline.newest() == null ? LocalDate.EPOCH : timeline.newest().toLocalDate();
    this.days =
        timeline.days().headMap(last).keySet().stream()
            .filter(day -> !hours.isEmpty() && day.isAfter(hours.firstKey().toLocalDate()))
            .toList();
  }

  /**
   * Whether rows are still coming today: it is up to date, or much of a day's rows usually come
   * later than now and than its newest.
   */
  public boolean isUnfinished(LocalDateTime now) {
    if (newest == null || !isSpread) {
      return false;
    }
    LocalDateTime today = now.toLocalDate().atStartOfDay();
    NavigableMap<LocalDateTime, Long> ofToday = hours.subMap(today, true, today.plusDays(1), false);
    if (newest.plus(ofToday.isEmpty() ? JUST_NOW : UP_TO_DATE).isAfter(now)) {
      return true;
    }
    if (ofToday.isEmpty()) {
      return false;
    }
    int reached = Math.max(now.getHour(), ofToday.lastKey().getHour());
    Map<LocalDateTime, Long> earlier = hours.headMap(today);
    long later =
        earlier.entrySet().stream()
            .filter(it -> it.getKey().getHour() > reached)
            .mapToLong(Map.Entry::getValue)
            .sum();
    return later > UNFINISHED * earlier.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Whether too few hours have rows to show how far behind it is. */
  public boolean isSparse() {
    return !days.isEmpty() && hours.size() < SPARSE_HOURS * days.size();
  }

  public Silence silenceBetween(LocalDateTime newest, LocalDateTime now) {
    int usual = 0;
    long expected = 0;
    LocalDateTime end = Collections.min(List.of(now, newest.plusWeeks(1)));
    for (LocalDateTime hour = startOf(newest).plusHours(1);
        !hour.plusHours(1).isAfter(end);
        hour = hour.plusHours(1)) {
      List<Long> like = isOpen.test(hour.toLocalDate()) ? like(hour, 1) : List.of();
      if (!like.isEmpty()
          && like.stream().filter(rows -> rows > 0).count() >= USUALLY * like.size()) {
        usual++;
        expected += median(like);
      }
    }
    return new Silence(usual, expected);
  }

  /**
   * The hours of the longest notable silence that has ended but one, which may have been an outage.
   */
  public int longestUsualSilence() {
    List<Integer> silences = new ArrayList<>(List.of(0, 0));
    LocalDateTime previous = null;
    for (LocalDateTime hour : hours.keySet()) {
      if (previous != null && previous.plusHours(2).isBefore(hour)) {
        Silence silence = silenceBetween(previous, hour);
        silences.add(silence.isNotable() ? silence.hours() : 0);
      }
      previous = hour;
    }
    silences.sort(Comparator.reverseOrder());
    return silences.get(1);
  }

  /** Holds the whole hours up to one against their like, from at least as far back as another. */
  public Optional<Deviation> deviation(LocalDateTime from, LocalDateTime end, ZoneId zone) {
    int length = (int) Math.max(1, Math.min(48, Duration.between(from, end).toHours()));
    while (length < LONGEST_SPAN && median(like(end.minusHours(length), length)) < ROWS_IN_SPAN) {
      length++;
    }
    LocalDateTime start = end.minusHours(length);
    List<Long> like = like(start, length);
    boolean clocksChanged =
        !start
            .minusHours(1)
            .atZone(zone)
            .getOffset()
            .equals(end.plusHours(1).atZone(zone).getOffset());
    if (like.size() < 3
        || clocksChanged
        || !isOpen.test(start.toLocalDate())
        || !isOpen.test(end.minusHours(1).toLocalDate())) {
      return Optional.empty();
    }
    long rows = rowsOf(start, length);
    long usual = median(like);
    double miss = miss(rows, usual);
    // A new level is accepted on its third day.
    boolean lasted =
        miss(rows, rowsOf(start.minusDays(1), length)) < miss / 3
            && miss(rows, rowsOf(start.minusDays(2), length)) < miss / 3;
    boolean chance =
        Math.abs(rows - usual)
            < Math.max(NOTABLE_ROWS, 5 * Math.sqrt((double) Math.max(rows, usual)));
    if (miss < Math.log(LEAST_FACTOR) || chance || lasted || miss < MISSES * usualMiss(length)) {
      return Optional.empty();
    }
    return Optional.of(
        new Deviation(
            Deviation.Type.RECENT_HOURS,
            "got %s from %s %s to %s; those hours usually bring about %s."
                .formatted(
                    Wording.rows(rows),
                    Wording.day(start.toLocalDate()),
                    Wording.time(start),
                    Wording.time(end),
                    Wording.number(usual)),
            rows,
            usual));
  }

  private double usualMiss(int length) {
    List<Double> misses = new ArrayList<>();
    for (LocalDate day : days) {
      for (int hour = 0; hour < 24; hour += Math.min(length, LONGEST_SPAN)) {
        LocalDateTime start = day.atTime(hour, 0);
        long usual = median(like(start, length));
        if (usual >= NOTABLE_ROWS) {
          misses.add(miss(rowsOf(start, length), usual));
        }
      }
    }
    return misses.isEmpty()
        ? Double.POSITIVE_INFINITY
        : DoubleVector.of(misses.size(), misses::get).quantile(0.75);
  }

  /** The rows of the same hours on the other days that are like this one, smallest first. */
  private List<Long> like(LocalDateTime start, int length) {
    return alike.computeIfAbsent(start.toLocalDate(), this::daysLike).stream()
        .map(day -> day.atTime(start.toLocalTime()))
        .filter(then -> !then.plusHours(length).isAfter(hours.lastKey()))
        .map(then -> rowsOf(then, length))
        .sorted()
        .toList();
  }

  /** Those of its weekday or, in a short history, the other working days or weekend days. */
  private List<LocalDate> daysLike(LocalDate day) {
    List<LocalDate> others =
        days.stream()
            .filter(it -> !it.equals(day) && Weekdays.isWeekend(it) == Weekdays.isWeekend(day))
            .toList();
    List<LocalDate> sameWeekday =
        others.stream().filter(it -> it.getDayOfWeek() == day.getDayOfWeek()).toList();
    return sameWeekday.size() >= 3 ? sameWeekday : others;
  }

  private long rowsOf(LocalDateTime start, int length) {
    return hours.subMap(start, start.plusHours(length)).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  public static LocalDateTime startOf(LocalDateTime time) {
    return time.truncatedTo(ChronoUnit.HOURS);
  }

  private static double miss(long rows, long usual) {
    return Math.abs(Math.log((rows + 1.0) / (usual + 1.0)));
  }

  private static long median(List<Long> sorted) {
    return sorted.isEmpty()
        ? 0
        : (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
