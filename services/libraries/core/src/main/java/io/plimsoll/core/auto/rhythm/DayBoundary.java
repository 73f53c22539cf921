package io.plimsoll.core.auto.rhythm;

import static io.plimsoll.core.columns.ProfileQuery.MORNING;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.timeline.Timeline;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The hour at which a table's days end. It is midnight, unless each load ends at another time: a
 * load that brings all rows up to its own start does, and so does one whose days are those of
 * another zone.
 *
 * @param restsBetweenLoads whether the table is known to get its rows no more than once a day
 * @param ends the last few values that the table's newest time has had, oldest first
 */
public record DayBoundary(int hour, boolean restsBetweenLoads, List<End> ends) {
  public static final DayBoundary MIDNIGHT = new DayBoundary(0, false, List.of());

  private static final int HALF_A_DAY = 12;

  private static final int KEPT_ENDS = 5;

  /** A table rests once it is so many hours behind. At first sight it may be a slow stream. */
  private static final int RESTING_HOURS = 2;

  private static final int RESTING_HOURS_AT_FIRST = 3;

  /**
   * Where the table's rows ended for a time.
   *
   * @param rested whether it was seen to get none while rows usually come
   */
  public record End(LocalDateTime newest, boolean rested) {}

  /** The boundary after a reading. */
  public DayBoundary after(Timeline timeline, LocalDateTime now) {
    LocalDateTime newest = timeline.newest();
    if (timeline.total() == 0) {
      return this;
    }
    if (newest == null || timeline.hours().isEmpty()) {
      return MIDNIGHT;
    }
    RowsByHour usual = RowsByHour.of(timeline);
    List<End> seen = new ArrayList<>(ends);
    seen.removeIf(it -> it.newest.isAfter(newest) || (it.newest.equals(newest) && !it.rested));
    if (seen.stream().noneMatch(it -> it.newest.equals(newest))) {
      int hours = ends.isEmpty() ? RESTING_HOURS_AT_FIRST : RESTING_HOURS;
      seen.add(new End(newest, usual.busyHoursBetween(newest, now) >= hours));
    }
    seen = List.copyOf(seen.subList(Math.max(0, seen.size() - KEPT_ENDS), seen.size()));
    if (!usual.isSpread()) {
      return new DayBoundary(hourOfStamps(seen, timeline), false, seen);
    }
    List<Long> advances = advancesOf(seen);
    long small = advances.stream().filter(hours -> hours < HALF_A_DAY).count();
    if (small > 0 && 2 * small >= advances.size()) {
      return new DayBoundary(0, false, seen);
    }
    boolean rests =
        restsBetweenLoads || seen.stream().filter(End::rested).count() >= (ends.isEmpty() ? 1 : 2);
    int learned = rests ? hourOfLoads(seen, usual) : 0;
    // Too few rows cannot show that a load ended at midnight, but only that it may have.
    return new DayBoundary(learned, rests && (learned != 0 || !usual.isSparse()), seen);
  }

  /** The same ends, with the hour that a person has given. */
  public DayBoundary at(int given) {
    return new DayBoundary(given, restsBetweenLoads, ends);
  }

  /** The timeline in these days. Only those whose hours are known can be told apart. */
  public Timeline applyTo(Timeline timeline, LocalDate today) {
    if (hour == 0 || timeline.hours().isEmpty()) {
      return timeline;
    }
    NavigableMap<LocalDate, Long> days = new TreeMap<>();
    timeline.hours().forEach((time, rows) -> days.merge(dayOf(time), rows, Long::sum));
    days.headMap(firstDay(today)).clear();
    // A date's earliest load brought its first hours.
    NavigableMap<LocalDate, LocalDateTime> loadedAt = new TreeMap<>();
    if (RowsByHour.of(timeline).isSpread()) {
      timeline.loadedAt().forEach((date, time) -> loadedAt.put(dayOf(date.atStartOfDay()), time));
    }
    long dated = timeline.total() - timeline.undated();
    return new Timeline(
        timeline.total(),
        timeline.timeColumn(),
        timeline.whyNoColumn(),
        days,
        dated - days.values().stream().mapToLong(Long::longValue).sum(),
        timeline.hours(),
        timeline.newest(),
        timeline.loadColumn(),
        loadedAt,
        timeline.sql(),
        timeline.profiled());
  }

  /** The oldest day that {@link #applyTo} tells apart. */
  public LocalDate firstDay(LocalDate today) {
    return hour == 0 ? LocalDate.EPOCH : today.minusDays(Timeline.HOURLY_DAYS - 2);
  }

  private LocalDate dayOf(LocalDateTime time) {
    return time.minusHours(hour).toLocalDate().plusDays(hour > MORNING ? 1 : 0);
  }

  /** The hour that most loads have ended at. One load that stopped early does not move it. */
  private int hourOfLoads(List<End> seen, RowsByHour usual) {
    End last = seen.get(seen.size() - 1);
    List<LocalDateTime> rests = seen.stream().filter(End::rested).map(End::newest).toList();
    if (!last.rested || usual.endsAt(last.newest, hour)) {
      return hour;
    }
    int other = usual.endsAt(last.newest, 0) ? 0 : (last.newest.getHour() + 1) % 24;
    long lead =
        rests.stream().filter(it -> usual.endsAt(it, other)).count()
            - rests.stream().filter(it -> usual.endsAt(it, hour)).count();
    List<Long> advances = advancesOf(seen);
    return lead > 0 || (lead == 0 && advances.get(advances.size() - 1) > 24) ? other : hour;
  }

  /** The hours from each end to the next. */
  private static List<Long> advancesOf(List<End> seen) {
    return IntStream.range(1, seen.size())
        .mapToObj(at -> Duration.between(seen.get(at - 1).newest, seen.get(at).newest).toHours())
        .toList();
  }

  /** Loads that stamp their rows on either side of midnight are told apart in the morning. */
  private int hourOfStamps(List<End> seen, Timeline timeline) {
    Set<Integer> hours =
        Stream.concat(timeline.hours().keySet().stream(), seen.stream().map(End::newest))
            .map(LocalDateTime::getHour)
            .collect(toSet());
    boolean atNight = hours.stream().allMatch(it -> Math.abs(it - MORNING) > 1);
    return atNight && (hour == MORNING || hours.containsAll(Set.of(23, 0))) ? MORNING : 0;
  }
}
